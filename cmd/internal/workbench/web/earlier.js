// Lists earlier work, with enough of each to tell it from the others.

import { $, h } from "./dom.js";
import * as shelf from "./shelf.js";
import { isKnob, state } from "./state.js";
import { resume } from "./work.js";

const settingsIn = (query) => [...query].filter(([key]) => isKnob(key)).map(([key, value]) => `${key} = ${value}`);

// differences lists all that a draft changes or holds.
function differences({ address, files, last }) {
  const query = new URLSearchParams(address);
  const under = (prefix) => [...query].filter(([key]) => key.startsWith(prefix));
  const variantOf = ([key, value]) =>
    `“${key.slice("variant:".length)}” (${settingsIn(new URLSearchParams(value)).join(", ")})`;
  const boundOf = ([key, value]) => /:at_(least|most)$/.test(key) && `target at ${key.split("_").pop()} ${value}`;
  return [
    last,
    ...settingsIn(query),
    ...under("variant:").map(variantOf),
    ...under("target:").map(boundOf),
    ...under("chart:").map(([key, value]) => `${key.slice("chart:".length)}: ${value}`),
    ...["odds", "values", "trials", "seed"].map((key) => query.get(key) && `${key}: ${query.get(key)}`),
    ...Object.keys(files),
  ].filter(Boolean);
}

function itemOf(draft, all, close) {
  // What the fewest others have comes first.
  const shared = (part) => all.filter((parts) => parts.includes(part)).length;
  const parts = differences(draft).sort((a, b) => shared(a) - shared(b));
  const time = new Date(draft.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const open = () => {
    close();
    resume(draft);
  };
  const remove = () => {
    if (confirm("Delete this work for good?")) shelf.remove(draft);
    showEarlier(close);
  };
  const card = h("button", { class: "card", onclick: open }, [
    h("b", {}, draft.title || draft.study || "Untitled"),
    h("span", { class: "parts" }, parts.join(" · ") || "No edits"),
    h("span", {}, [time, draft.origin].filter(Boolean).join(" · ")),
  ]);
  return h("li", {}, card, h("button", { class: "link", onclick: remove }, "Delete"));
}

export function showEarlier(close) {
  const drafts = shelf.list().filter((draft) => shelf.contents(draft) !== shelf.contents(state.draft));
  const all = drafts.map(differences);
  $("#earlier").parentElement.hidden = drafts.length === 0;
  $("#earlier").replaceChildren(...drafts.map((draft) => itemOf(draft, all, close)));
}
