// Runs the WebAssembly that the page sends, and holds the page's later messages
// until Go takes them.

import "./wasm_exec.js";

/** @type {unknown[]} */
const inbox = [];
/** @type {(() => void) | undefined} Set while Go sleeps until a message comes. */
let sleeper;
/** @type {() => void} */
let afterTurn = () => {};

// A message to oneself gives the event loop a turn without a timer's 4 ms delay.
const turn = new MessageChannel();
turn.port1.onmessage = () => afterTurn();

globalThis.motionyardShim = {
  take: () => inbox.shift(),
  /** @param {boolean} untilMessage @param {() => void} resume */
  rest(untilMessage, resume) {
    if (untilMessage && inbox.length === 0) {
      sleeper = resume;
    } else {
      afterTurn = resume;
      turn.port2.postMessage(null);
    }
  },
};

/** @param {WebAssembly.Module} module */
async function run(module) {
  try {
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
  } finally {
    postMessage({ died: true });
  }
}

self.onmessage = ({ data }) => {
  if (data.module) {
    run(data.module);
    return;
  }
  inbox.push(data);
  const wake = sleeper;
  sleeper = undefined;
  wake?.();
};
