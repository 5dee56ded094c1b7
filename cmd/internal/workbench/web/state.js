// The page's one state. Actions change it through update, and views watch it. Neither knows the other.

export const state = {
  // The work; see work.js.
  served: null, // {home, work}, as the transport last gave it
  draft: null, // see shelf.js
  query: new URLSearchParams(), // what is on show, and the edits
  edit: {}, // of the last change: whether it continues the one before, and the pause to leave for another
  unsaved: false, // the browser's storage has refused it

  // What the program made of it; see runs.js.
  form: null,
  controls: null, // the same, unless a mistake has left controls out of it
  result: null, // {frame, subject}
  expected: null, // the subject of the next result
  problems: [],
  status: { stage: "waiting", text: "Loading…" },
  progress: 0,

  // Passing things.
  steps: 0, // that the program is yet to answer
  notice: null, // {text, label, act}: it stays until it is dismissed, or the work is changed
  toast: null, // {text, cancel}: it passes, unless there is something to cancel
  reveal: null, // a problem, whose place is to be brought into view
  asText: false, // a table is shown as its text, and not as a grid
  folded: matchMedia("(max-width: 680px)").matches, // on a phone, the knobs give the results the whole screen
};

const watchers = [];

// watch calls a function whenever one of some parts of the state is updated.
export function watch(parts, react) {
  watchers.push({ parts, react });
}

export function update(patch) {
  Object.assign(state, patch);
  for (const { parts, react } of watchers) {
    if (parts.some((part) => part in patch)) react(patch);
  }
}

export const get = (key) => state.query.get(key);
export const files = () => ({ ...state.draft.disk?.files, ...state.draft.files });

// whole returns the work as the program takes it.
export function whole() {
  return { study: (state.draft.disk ?? state.draft).study, files: files(), address: state.query.toString() };
}

export const sameFile = (a, b) => a?.text === b?.text && a?.data === b?.data;
export const onDisk = (path) => Object.hasOwn(state.draft.disk?.files ?? {}, path);
export const isOwn = (path) => Object.hasOwn(state.draft.files, path);

export function changedOnDisk(path) {
  return isOwn(path) && onDisk(path) && !sameFile(state.draft.bases[path], state.draft.disk.files[path]);
}

export const openPath = () => (Object.hasOwn(files(), get("file")) ? get("file") : null);

// settingsOf returns a variant's settings, or null if there is no such variant.
export function settingsOf(name) {
  const text = get(`variant:${name}`) ?? state.controls?.variants?.find((each) => each.name === name)?.settings;
  return text === undefined ? null : new URLSearchParams(text);
}

// editing names the variant that edits go to, or is "" if they go to the rules themselves.
export function editing() {
  const name = get("editing");
  return name && settingsOf(name) ? name : "";
}

// edited returns the query in which the knobs of what is being edited are set.
export const edited = () => (editing() ? settingsOf(editing()) : state.query);

// inherited returns a knob's value unless what is being edited sets it.
export const inherited = (knob) => (editing() && get(knob.key)?.trim()) || knob.start;

export const isKnob = (key) => key.split(":")[0].includes(".");

// mistakesIn returns those that the program found in reading a file, and any that a run has met.
export function mistakesIn(path) {
  const found = [...(state.form?.flaws ?? []), ...state.problems].filter((each) => each.file === path);
  return [...new Map(found.map((each) => [JSON.stringify(each), each])).values()];
}

// isWritable is false until the program has said which files the edited variant shares.
export const isWritable = () => Boolean(state.form) && (state.form.editing === editing() || !state.form.runs);
