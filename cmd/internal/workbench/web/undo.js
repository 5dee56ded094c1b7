// Edits files, with an undo for each. A text box's own would forget when it showed another file.

import { files, state } from "./state.js";
import * as work from "./work.js";

const burst = 1000; // ms: edits of one place that are closer than this are undone together
const most = 200;
const records = new Map();

function recordOf(path) {
  const key = `${state.draft.line} ${path}`;
  if (!records.has(key)) records.set(key, { before: [], after: [] });
  return records.get(key);
}

// write changes a file at some place, where it now reads last. It returns the file's path.
export function write(path, text, place, last) {
  const was = files()[path].text;
  const written = work.write(path, text, { during: `${path}:${place}`, last });
  const record = recordOf(written);
  if (record.place !== place || Date.now() - record.time > burst) record.before = [...record.before.slice(-most), was];
  Object.assign(record, { place, time: Date.now(), after: [] });
  return written;
}

// undoing returns "before" or "after" for an event that asks to undo or to redo, and otherwise null.
export function undoing({ inputType, key, ctrlKey, metaKey, shiftKey, altKey }) {
  const letter = (ctrlKey || metaKey) && !altKey && key?.toLowerCase();
  if (inputType === "historyUndo" || (letter === "z" && !shiftKey)) return "before";
  return inputType === "historyRedo" || letter === "z" || (letter === "y" && ctrlKey) ? "after" : null;
}

// travel gives a file its text from before or after, and reports whether there is one.
export function travel(path, way) {
  const record = recordOf(path);
  if (record[way].length === 0) return false;
  record[way === "before" ? "after" : "before"].push(files()[path].text);
  record.place = null;
  work.write(path, record[way].pop(), { during: `${path}:undo` });
  return true;
}
