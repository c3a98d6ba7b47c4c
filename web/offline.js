// The page's side of working without a network; service-worker.js is the other.
//
// Both steps are extras. Plain HTTP has neither locks nor service workers, and a
// sandbox or blocked storage makes them throw; the page then just needs its server.

/** The folder of this release's files, which is named by their hash. */
const RELEASE = new URL(".", import.meta.url);

/** Keeps this release's files from being deleted while the page is open, for workers that it starts later. */
export async function holdRelease() {
  try {
    // The browser lets go of the lock when the page closes.
    await navigator.locks.request(RELEASE.href, { mode: "shared" }, () => new Promise(() => {}));
  } catch {
    // See above.
  }
}

/** Has the newest release kept for later visits. */
export async function keepOffline() {
  try {
    // A new address is installed at once. A change at the same one waits until the browser
    // looks for it, which Chromium puts off for up to a minute after it starts.
    const hash = RELEASE.pathname.split("/").at(-2);
    await navigator.serviceWorker.register(new URL(`../../service-worker.js?release=${hash}`, RELEASE));
  } catch {
    // See above; or there is no network.
  }
}
