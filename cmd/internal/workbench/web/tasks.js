// The actions that need the program: steps to other work, and downloads. Each interrupts the run.

import { fromBase64, h, toBase64 } from "./dom.js";
import { giveWay } from "./runs.js";
import { editing, state, update, whole } from "./state.js";
import { ask } from "./transport.js";
import * as work from "./work.js";

const mostOpened = 20 << 20; // bytes

let steps = Promise.resolve(); // they are taken in order

// answer asks for a step, and again if the work changes in the meantime.
async function answer(request) {
  for (;;) {
    const before = work.snapshot();
    let last;
    for await (const frame of ask({ work: whole(), ...request })) last = frame;
    if (last.problems) throw new Error(last.problems.map((problem) => problem.text).join("\n"));
    if (last.step.work || before === work.snapshot()) return last.step;
  }
}

// step takes a step, and resolves to whether it could. The request is made when its turn comes.
function step(request, { origin, typed = true, loses = () => null }) {
  update({ steps: state.steps + 1 });
  let taken = false;
  const take = async () => {
    try {
      const { work: next, set = {}, files = {}, notice: text } = await answer(await request());
      const notice = text ? { text } : null;
      const lost = work.replaces(files) ? text : loses();
      if (next) work.replace(next, { origin, typed, notice });
      else if (lost) work.discard(lost, set, files);
      else work.change(set, { texts: files, notice });
      taken = true;
    } catch (error) {
      update({ notice: { text: error.message } });
    }
  };
  steps = steps.then(() => giveWay(take)).then(() => update({ steps: state.steps - 1 }));
  return steps.then(() => taken);
}

export const openExample = (example) => step(() => ({ example }), { origin: "An example", typed: false });
export const addScript = (from, name) => step(() => ({ script: { from, name } }), {});

export function openFiles(chosen) {
  const entry = async (file) => [file.name, toBase64(new Uint8Array(await file.arrayBuffer()))];
  const request = async () => {
    if (chosen.reduce((sum, file) => sum + file.size, 0) > mostOpened) {
      throw new Error(`Those files are larger than the page's limit of ${mostOpened >> 20} MB.`);
    }
    return { open: Object.fromEntries(await Promise.all(chosen.map(entry))) };
  };
  return step(request, { origin: `Opened from ${chosen.map((file) => file.name).join(", ")}` });
}

export const addVariant = () => step(() => ({ variant: { do: "copy" } }), {});
export const moveEdits = () => step(() => ({ variant: { do: "move" } }), {});
export const copyVariant = () => step(() => ({ variant: { do: "copy", name: editing() } }), {});
export const renameVariant = (name, to) => step(() => ({ variant: { do: "rename", name, to } }), {});

export function removeVariant() {
  return step(() => ({ variant: { do: "remove", name: editing() } }), { loses: () => `“${editing()}” is removed.` });
}

export function save(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
  update({ toast: { text: `Downloaded ${name}` } });
}

const downloading = new Set(); // by name

export async function download(name) {
  if (downloading.has(name)) return;
  downloading.add(name);
  const stop = new AbortController();
  const tell = (done) => update({ toast: { text: `Preparing the download…${done}`, cancel: () => stop.abort() } });
  await giveWay(async () => {
    tell("");
    try {
      for await (const { file, problems, progress } of ask({ work: whole(), download: name }, stop.signal)) {
        if (problems) throw new Error(problems[0].text);
        if (progress) tell(` ${Math.round(100 * progress)}%`);
        if (file) save(file.name, fromBase64(file.data ?? ""));
      }
    } catch (error) {
      update({ toast: { text: stop.signal.aborted ? "The download is cancelled" : `No download: ${error.message}` } });
    }
  });
  downloading.delete(name);
}
