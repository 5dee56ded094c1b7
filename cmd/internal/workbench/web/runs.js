// Asks for the results of the work. Each change cancels the run before it, and a mistake
// brings back the result from before its box was touched.

import { get, state, update, watch, whole } from "./state.js";
import { ask } from "./transport.js";
import { amend } from "./work.js";

// A mistake is told again within this many ms of the form, unless it has been mended.
const mistakesTake = 400;

let running = new AbortController();
let waiting;
let latest = null; // {work, subject, frame, failed}: the last run asked for, and its final frame
let earlier = []; // the same, as each of the last gestures began; the newest is first
let built = null; // what the controls are for

const subject = () => JSON.stringify([whole().study, ...["run", "systems", "tab", "sweep", "chart"].map(get)]);

// Which file is open in the editor makes no difference to a run.
function essence({ address, ...rest }) {
  return JSON.stringify([rest, address.split("&").filter((pair) => pair && !pair.startsWith("file="))]);
}

watch(["edit"], ({ edit: { continues = false, pause = 0 } }) => {
  if (latest && !latest.failed && essence(latest.work) === essence(whole())) return;
  if (!continues && latest && !latest.failed) earlier = [latest, ...earlier.slice(0, 2)];
  latest = { work: whole(), subject: subject() };
  update({ status: { stage: "waiting", text: "Working…" } });
  begin(pause);
});

function begin(pause) {
  running.abort();
  running = new AbortController();
  clearTimeout(waiting);
  waiting = setTimeout(draw, pause, latest, running.signal);
}

// giveWay stops an unfinished run while a task is done, since the task needs the same
// threads, and often the same trials.
export async function giveWay(task) {
  const stopped = !latest.frame && !latest.failed && !running.signal.aborted && running;
  if (stopped) stopped.abort();
  await task();
  if (stopped === running) begin(0);
}

// The controls that a mistake leaves out stay as they were, until something else is shown.
function takeForm(form) {
  amend(form.implied ?? {}, form.title || state.draft.title);
  const purpose = JSON.stringify([subject(), state.draft.line, form.editing]);
  const controls =
    form.partial && built === purpose
      ? { ...state.controls, variants: form.variants ?? state.controls.variants }
      : form;
  built = purpose;
  update({ form, controls, expected: subject() });
}

async function draw(run, signal) {
  let mended;
  const mistakes = await play(run, signal, (frame) => {
    if (frame.form) {
      takeForm(frame.form);
      run.subject = subject();
      mended = setTimeout(() => signal.aborted || update({ problems: [] }), mistakesTake);
    }
    if (frame.html) update({ problems: [] });
    if (frame.status && frame !== run.frame) update({ status: { stage: frame.pass ?? "waiting", text: frame.status } });
  });
  clearTimeout(mended);
  if (signal.aborted) return;
  if (!mistakes) return update({ status: { stage: "complete", text: run.frame.status } });
  update({ problems: mistakes });
  // A trial with a fault is still told as far as it went.
  if (!run.frame) await fallBack(run.subject, signal);
  if (signal.aborted) return;
  if (state.result?.subject !== run.subject) update({ result: null });
  const shown = state.result ? "Showing the last good result" : "Nothing to show";
  update({ expected: run.subject, status: { stage: "problem", text: run.frame ? "Stopped by a mistake" : shown } });
}

// play shows a run's results as they come, and returns its mistakes, if it has any.
async function play(run, signal, each = () => {}) {
  let mistakes = null;
  try {
    for await (const frame of ask({ work: run.work }, signal)) {
      signal.throwIfAborted();
      update({ progress: frame.progress ?? 0 });
      if (frame.html) update({ result: { frame, subject: run.subject } });
      if (frame.pass === "complete") run.frame = frame;
      mistakes = frame.problems;
      each(frame);
    }
    if (!run.frame)
      mistakes ??= [{ text: "The run ended early. Your work is kept: change something, or reload the page." }];
  } catch (error) {
    mistakes = [{ text: error.message }];
  }
  run.failed = Boolean(mistakes) && !signal.aborted;
  return mistakes;
}

async function fallBack(wanted, signal) {
  for (const run of earlier.filter((each) => each.subject === wanted && !each.failed)) {
    if (run.frame) return update({ result: run });
    if (!(await play(run, signal)) || signal.aborted) return;
  }
}
