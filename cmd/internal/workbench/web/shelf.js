// Keeps drafts of the work in the browser's storage, where every tab sees them.
//
// A draft has one owner at a time, the page that is showing it or has shown it, and no other
// writes to it. A page that wants a draft that is owned, or that has changed, makes a copy.
// The tab also keeps its draft to itself, so a reload depends on no other tab.
//
//   id, owner    its place on the shelf, and who may write there
//   line         the same in its copies, so that the tab's history knows them for one work
//   study, files, address    the work; files has only the user's own
//   attached, home, disk     those lie over the served work of that home, last seen as disk
//   bases        what each of the served files was when it was first edited
//   typed        it was typed or opened, and so stays until the user deletes it
//   title, origin, last, time    tell it from the others

const prefix = "spellcurve draft ";
const tabKey = "spellcurve tab";
const mostUntyped = 10;
const unsaved = new Map(); // by id: what the storage refused, which lasts as long as the page

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const me = newId();

// Even to name a storage throws, if the browser allows none.
function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

const read = (storage, key) => attempt(() => JSON.parse(globalThis[storage].getItem(key)), null);

// write leaves out the served files if there is no room for them, and reports whether it could write.
function write(storage, key, draft) {
  const writes = (kept) => attempt(() => globalThis[storage].setItem(key, JSON.stringify(kept)) ?? true, false);
  return writes(draft) || (Boolean(draft.disk) && writes({ ...draft, disk: null }));
}

export const get = (id) => unsaved.get(id) ?? read("localStorage", prefix + id);
export const ofThisTab = () => read("sessionStorage", tabKey);

function all() {
  const keys = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(prefix));
  const ids = new Set([...keys.map((key) => key.slice(prefix.length)), ...unsaved.keys()]);
  return [...ids]
    .map(get)
    .filter(Boolean)
    .sort((a, b) => b.time - a.time);
}

const glances = ["tab", "file", "first", "chart", "editing"];

// contents is the same for drafts that differ at most in where the user was looking.
export function contents({ attached, home, study, files, address }) {
  const keys = [...new URLSearchParams(address)].filter(([key]) => !glances.includes(key));
  return JSON.stringify([attached ? [home] : study, Object.entries(files).sort(), keys.sort()]);
}

// list returns the drafts that have anything in them, each once, with the newest first.
export function list() {
  const distinct = new Map();
  for (const draft of all()) {
    const isEmpty = !draft.typed && !draft.origin;
    if (!isEmpty && !distinct.has(contents(draft))) distinct.set(contents(draft), draft);
  }
  return [...distinct.values()];
}

function forget(id) {
  unsaved.delete(id);
  attempt(() => localStorage.removeItem(prefix + id));
}

// remove deletes a draft and its likes.
export function remove(draft) {
  for (const each of all()) if (contents(each) === contents(draft)) forget(each.id);
}

// keep makes a draft this page's own, and stores it. It reports whether it could.
export function keep(draft) {
  const found = read("localStorage", prefix + draft.id);
  const isFree = found && !found.owner && contents(found) === contents(draft);
  if (found && found.owner !== me && !isFree) draft.id = newId();
  if (found?.id !== draft.id) {
    for (const old of all()
      .filter((each) => !each.typed)
      .slice(mostUntyped))
      forget(old.id);
  }
  Object.assign(draft, { owner: me, time: Date.now() });
  // An older one must not be taken for this tab's work.
  if (!write("sessionStorage", tabKey, draft)) attempt(() => sessionStorage.removeItem(tabKey));
  const stored = write("localStorage", prefix + draft.id, draft);
  if (stored) unsaved.delete(draft.id);
  else unsaved.set(draft.id, draft);
  return stored;
}

// isLost reports whether another tab has deleted a draft, or took it at the same moment.
export const isLost = (draft) => get(draft.id)?.owner !== me;

// release lets other pages take this one's drafts. The current one goes if it is only a copy.
export function release(current) {
  const drafts = all();
  const isTwin = (each) => !each.owner && each.typed && contents(each) === contents(current);
  for (const draft of drafts.filter((each) => each.owner === me && !unsaved.has(each.id))) {
    if (draft.id === current.id && drafts.some(isTwin)) forget(draft.id);
    else write("localStorage", prefix + draft.id, { ...draft, owner: null });
  }
}

export const hasUnsaved = () => [...unsaved.values()].some((draft) => draft.typed);
