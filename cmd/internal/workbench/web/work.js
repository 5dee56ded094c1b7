// The actions that change the work. Each change is put on the shelf at once.

import { isLink, unpack } from "./link.js";
import * as shelf from "./shelf.js";
import { edited, editing, files, get, isKnob, isOwn, onDisk, sameFile, state, update, whole } from "./state.js";
import * as trail from "./trail.js";

const damaged =
  "That link is damaged or too large, so it was not opened. " +
  "It may have been cut short on its way: ask for it again, or for the files.";

let gesture = null; // names the run of edits that the last change belonged to

function blank(address = "") {
  const id = shelf.newId();
  return { id, line: id, home: state.served.home, attached: true, study: "", files: {}, bases: {}, address };
}

function detached({ study, files, address }, origin, typed) {
  return { ...blank(address), attached: false, study, files, origin, typed };
}

// take makes a draft the tab's work. One that was made on other served files gets them as its own.
function take(kept) {
  const { home, work } = state.served;
  let draft = { line: kept.id, ...kept };
  if (draft.attached && draft.home === home) {
    draft = { ...draft, study: work.study, disk: work };
  } else if (draft.attached) {
    const disk = draft.disk ?? (draft.study && draft.study !== work.study ? draft : work);
    draft = { ...draft, attached: false, study: disk.study, files: { ...disk.files, ...draft.files }, disk: null };
    Object.assign(draft, { id: shelf.newId(), home });
  }
  gesture = null;
  Object.assign(state, { draft, query: new URLSearchParams(draft.address) });
}

function keep() {
  state.draft.address = state.query.toString();
  const unsaved = !shelf.keep(state.draft) && Boolean(state.draft.typed);
  if (gesture === null) trail.rewrite();
  else trail.rewriteSoon();
  return { draft: state.draft, query: state.query, unsaved };
}

// commit stores a change, and has it drawn.
const commit = (edit = {}, more = {}) => update({ ...keep(), edit, ...more });

// enter turns to other work. What was here stays on the shelf, and Back returns to it.
function enter(draft, notice = null) {
  trail.step();
  take(draft);
  commit({}, { notice });
}

// begin picks the work that the page opens with.
export async function begin(served) {
  state.served = served;
  const fragment = location.hash;
  const linked = isLink(fragment) && (await unpack(fragment));
  const address = trail.typedAddress();
  const own = shelf.ofThisTab();
  const kept = history.state && (own?.line === history.state.line ? own : shelf.get(history.state.id));
  const suits = (draft) => draft?.typed && draft.home === served.home && (draft.attached || !served.work.study);
  const last = [own, ...shelf.list()].find((draft) => suits(draft) && (!address || draft.address === address));
  let notice = linked === null ? { text: damaged } : null;
  if (linked) {
    take(detached(linked, "From a link", true));
  } else if (kept || !last || history.state) {
    take(kept || blank(address));
  } else {
    take(last);
    notice ??= { text: "This is your work from last time.", label: "Start afresh", act: restart };
  }
  commit({}, { notice });
}

export const restart = () => enter(blank());
export const resume = (draft) => enter(draft);

// replace takes work from elsewhere. An example is not typed, since it can be opened again.
export function replace(work, { origin, typed, notice }) {
  enter(detached(work, origin, typed), notice);
}

// serve takes the served files as they now stand.
export function serve(served) {
  const moved = state.draft.attached && served.home !== state.served.home;
  state.served = served;
  if (moved) return restart();
  take(state.draft);
  for (const [path, file] of Object.entries(state.draft.files)) own(path, file);
  commit();
}

function set(values) {
  for (const [key, value] of Object.entries(values)) {
    if (value === null) state.query.delete(key);
    else state.query.set(key, value);
  }
}

// own gives a file the user's contents, or with null takes those away.
function own(path, file) {
  const { draft } = state;
  if (onDisk(path) && !isOwn(path)) draft.bases = { ...draft.bases, [path]: draft.disk.files[path] };
  draft.files = { ...draft.files, [path]: file };
  if (!file || (onDisk(path) && sameFile(file, draft.disk.files[path]))) delete draft.files[path];
}

function alter(values, texts) {
  set(values);
  for (const [path, file] of Object.entries(texts)) own(path, file);
}

// change sets keys of the address, and removes those given null. Successive changes of one
// gesture are a single step of the history. A look changes only what is on show.
export function change(values, { during = null, look = false, texts = {}, notice = null } = {}) {
  const continues = during !== null && during === gesture;
  if (!continues) trail.step();
  gesture = during;
  state.draft.typed ||= !look;
  alter(values, texts);
  commit({ continues, pause: during ? 40 : 0 }, look ? {} : { notice });
}

export function endGesture() {
  gesture = null;
}

// discard makes a change that loses something. The work as it was stays on the shelf.
export function discard(text, values, texts = {}) {
  const before = Object.assign(state.draft, { typed: true });
  keep();
  trail.step();
  const id = shelf.newId();
  take({ ...before, id, line: id, last: null });
  alter(values, texts);
  const notice = {
    text: `${text} What you had is under Start, in Earlier work.`,
    label: "Undo",
    act: () => enter(before),
  };
  commit({}, { notice });
}

// amend fills in keys without a step in the history, or a redraw.
export function amend(values, title) {
  if (Object.keys(values).length === 0 && title === state.draft.title) return;
  set(values);
  state.draft.title = title;
  update(keep());
}

// knobChanges returns the keys that give knobs their values in what is being edited.
function knobChanges(values) {
  if (!editing()) return values;
  const settings = edited();
  for (const [key, value] of Object.entries(values)) {
    if (value === null) settings.delete(key);
    else settings.set(key, value);
  }
  return { [`variant:${editing()}`]: settings.toString() };
}

export const setKnobs = (values, during = null) => change(knobChanges(values), { during });

// resettable lists what Reset all would remove. The trials and the seed belong to no variant.
export const resettable = () => [...edited().keys()].filter((key) => isKnob(key) || key === "trials" || key === "seed");

export function resetAll() {
  const values = Object.fromEntries(resettable().map((key) => [key, null]));
  discard(editing() ? `“${editing()}” is reset.` : "Your edits are reset.", knobChanges(values));
}

// show turns to another experiment. Careers and trials each keep their own number.
export function show(run) {
  const careers = (value) => Boolean(state.controls.runs.find((each) => each.value === value)?.careers);
  const now = get("run") === null ? state.controls.careers : careers(get("run"));
  const counts = now === careers(run) ? {} : { trials: get("other_trials"), other_trials: get("trials") };
  change({ run, chart: null, ...counts }, { look: true });
}

// edit has edits go to a variant, which is then switched on, or with "" to the rules.
export function edit(name) {
  const row = state.controls.variants?.find((each) => each.name === name);
  change({ editing: name || null, ...(row && !row.on && row.switch) }, { look: true });
}

// write changes a file, and returns its path. A variant first gets its own copy of a file that
// it shares. The editor has its own undo, so typing is no step of the history.
export function write(path, text, { during, last }) {
  const { knob, fork } = state.form?.files?.[path] ?? {};
  state.draft.last = last ? `${(fork ?? path).split("/").pop()}: ${last}` : null;
  if (fork) {
    const notice = { text: `“${editing()}” now has its own copy, ${fork}. The original is unchanged.` };
    change({ file: fork, ...knobChanges({ [knob]: fork }) }, { texts: { [fork]: { text } }, notice });
    return fork;
  }
  const continues = during === gesture;
  gesture = during;
  state.draft.typed = true;
  own(path, { text });
  commit({ continues, pause: 200 }, state.notice?.act ? { notice: null } : {});
  return path;
}

// drop gives up the user's own copy of a file. If none is served, nothing names it afterwards.
export function drop(path) {
  const name = path.split("/").pop();
  if (onDisk(path)) return discard(`${name} is as it is on disk.`, {}, { [path]: null });
  const values = {};
  for (const [key, value] of state.query) {
    const settings = key.startsWith("variant:") ? [...new URLSearchParams(value)] : [];
    const kept = settings.filter(([, setting]) => setting !== path);
    if (value === path) values[key] = null;
    else if (kept.length < settings.length) values[key] = new URLSearchParams(kept).toString();
  }
  discard(`${name} is removed.`, values, { [path]: null });
}

// replaces reports whether some files would take the place of others.
export const replaces = (texts) => Object.keys(texts).some((path) => Object.hasOwn(files(), path));

export const snapshot = () => JSON.stringify(whole());

// follow opens a link that was pasted into this tab. The browser has made its entry in the history.
async function follow(fragment) {
  trail.rewrite();
  if (!isLink(fragment)) return;
  const work = await unpack(fragment);
  if (!work) return update({ notice: { text: damaged } });
  take(detached(work, "From a link", true));
  commit({}, { notice: null });
}

addEventListener("popstate", ({ state: entry }) => {
  if (!state.draft) return;
  if (!entry) return void follow(location.hash);
  const kept = entry.line === state.draft.line ? state.draft : shelf.get(entry.id);
  take({ ...(kept ?? blank()), address: entry.address });
  commit({}, { notice: null });
});

const hold = () => state.draft && update(keep());
addEventListener("storage", () => state.draft?.typed && shelf.isLost(state.draft) && hold());
addEventListener("pageshow", ({ persisted }) => persisted && hold());
addEventListener("pagehide", () => state.draft && shelf.release(state.draft));
addEventListener("beforeunload", (event) => shelf.hasUnsaved() && event.preventDefault());
