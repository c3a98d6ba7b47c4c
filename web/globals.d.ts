// What wasm_exec.js, from the Go toolchain, defines.
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

// Handed to the Go program as it starts; see wasm/main.go.
declare var motionyardShim: object;

// The page's public interface; see docs/embedding.md.
declare var motionyard: object;

declare module "*wasm_exec.js";

// What service-worker.js uses of its scope. TypeScript's own "webworker" library
// cannot be loaded beside "dom".
interface ExtendableEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends ExtendableEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

interface ServiceWorkerScope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: ExtendableEvent) => void): void;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
}
