// Runs the program in a Web Worker.
//
// A worker hears of a cancellation only when it pauses. If it does not pause in time, as in a
// runaway script, it is replaced, and the new one is asked whatever is still wanted.

import { compile } from "./program.js";

// A slow phone can take a second to draw a report, and a new worker must play everything again.
const patience = 1500; // ms for a cancelled request to end
const unloaded = "The program could not be loaded. Check your connection, and reload the page. Your work is kept.";
const crashed =
  "The run needed more memory than the browser allows, or failed in some other way. " +
  "Your work is kept. Undo the last change, or ask for fewer trials.";

let program = null; // the promise of the compiled module
let count = 0;

function finish({ hear, deadline }, error) {
  clearTimeout(deadline);
  hear(error);
}

export class Thread {
  #requests = new Map(); // by number, until the worker says that they have ended
  #delegated = new Map(); // what the worker has asked of helpers: a function that cancels each
  #worker = null;
  #ready = false; // the worker has started the program
  #crew;

  // A thread with a crew, which has a size and an ask like this one's, answers the page. One
  // without is a helper.
  constructor(crew = null) {
    this.#crew = crew;
    this.#start();
  }

  get load() {
    return this.#requests.size;
  }

  // ask calls hear with each line of the answer, and last with null or an error. It returns a
  // function that cancels the request.
  ask(request, hear) {
    const id = ++count;
    this.#requests.set(id, { request, hear });
    if (this.#worker) this.#worker.postMessage({ id, request });
    else this.#start();
    return () => this.#cancel(id);
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url));
    this.#worker = worker;
    this.#ready = false;
    const fail = () => worker === this.#worker && this.#fail();
    worker.onerror = (event) => {
      event.preventDefault();
      fail();
    };
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    program ??= compile();
    program.then(
      (module) => worker.postMessage({ module, helpers: this.#crew?.size ?? null }),
      () => {
        program = null;
        fail();
      },
    );
    for (const [id, { request }] of this.#requests) worker.postMessage({ id, request });
  }

  #hear({ ready, failed, id, line, ended, delegate, request }) {
    if (ready) {
      this.#ready = true;
      this.#crew?.gather();
      for (const each of this.#requests.values()) if (each.cancelled) this.#hurry(each);
    } else if (failed) this.#fail();
    else if (request) this.#delegate(delegate, request);
    else if (delegate) this.#delegated.get(delegate)?.();
    else if (ended) this.#end(id);
    else this.#requests.get(id).hear(line);
  }

  #delegate(delegate, request) {
    const worker = this.#worker;
    const cancel = this.#crew.ask(request, (news) => {
      if (worker !== this.#worker) return;
      const line = typeof news === "string" ? news : "";
      if (!line) this.#delegated.delete(delegate);
      worker.postMessage({ delegate, line });
    });
    this.#delegated.set(delegate, cancel);
  }

  #end(id) {
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    finish(request, null);
  }

  #cancel(id) {
    const request = this.#requests.get(id);
    if (!request || request.cancelled) return;
    request.cancelled = true;
    this.#worker.postMessage({ id, cancel: true });
    if (this.#ready) this.#hurry(request);
  }

  #hurry(request) {
    request.deadline = setTimeout(() => this.#replace(), patience);
  }

  #stop() {
    this.#worker.terminate();
    this.#worker = null;
    for (const cancel of this.#delegated.values()) cancel();
    this.#delegated.clear();
  }

  #replace() {
    this.#stop();
    const cancelled = [...this.#requests].filter(([, request]) => request.cancelled);
    for (const [id] of cancelled) this.#requests.delete(id);
    this.#start();
    for (const [, request] of cancelled) finish(request, null);
  }

  // fail ends every request with an error. The next one starts another worker.
  #fail() {
    const error = new Error(this.#ready ? crashed : unloaded);
    this.#stop();
    const failed = [...this.#requests.values()];
    this.#requests.clear();
    for (const request of failed) finish(request, error);
  }
}
