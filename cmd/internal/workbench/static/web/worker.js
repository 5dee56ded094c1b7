// Runs the program, and passes messages between it and thread.js.

importScripts("wasm_exec.js");

// Go would grow its memory in hundreds of small steps, and each is slow. Pages cost nothing until they are used.
const firstPages = (160 << 20) / 65536;

const waiting = new Map(); // requests by number, until the program takes them
const turns = new MessageChannel(); // unlike a timer, it is never delayed
const paused = [];
let program = null;
let running = 0;

turns.port1.onmessage = () => paused.shift()();

// later lets the messages that have arrived be heard, and then calls back.
function later(resume) {
  paused.push(resume);
  turns.port2.postMessage(null);
}

// The program finds this when it starts.
const host = {
  helpers: null, // how many it has, or null if it is one
  later,
  send: (id, line) => postMessage({ id, line }),
  end(id) {
    running--;
    postMessage({ id, ended: true });
    later(askWaiting);
  },
  // Without a request, this cancels the one of that number.
  delegate: (delegate, request) => postMessage({ delegate, request }),
  ready(started) {
    program = started;
    postMessage({ ready: true });
    later(askWaiting);
  },
};
globalThis.host = host;

// A helper plays one piece at a time.
function askWaiting() {
  for (const [id, request] of waiting) {
    if (host.helpers === null && running > 0) return;
    waiting.delete(id);
    running++;
    program.ask(id, request);
  }
}

async function run(module) {
  const go = new Go();
  try {
    const instance = await WebAssembly.instantiate(module, go.importObject);
    instance.exports.mem.grow(firstPages);
    await go.run(instance);
  } finally {
    postMessage({ failed: true }); // the program never ends by choice
  }
}

addEventListener("message", ({ data: { module, helpers, id, request, cancel, delegate, line } }) => {
  if (module) {
    host.helpers = helpers;
    run(module);
  } else if (delegate) {
    program.hear(delegate, line);
  } else if (!cancel) {
    // A request waits a turn, since quick typing may already have cancelled it.
    waiting.set(id, request);
    if (program) later(askWaiting);
  } else if (waiting.delete(id)) {
    postMessage({ id, ended: true });
  } else {
    program.cancel(id);
  }
});
