// The parts that several views are made of: the boxes and buttons that the program describes,
// and the words of a mistake.

import { h, once, typing } from "./dom.js";
import { get } from "./state.js";
import { download } from "./tasks.js";
import { manual } from "./transport.js";
import { change } from "./work.js";

export function sectionOf({ title, hint, box, fields = [], actions = [] }) {
  const words = hint?.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));
  const boxes = [box, ...fields.map((field) => field.key)].filter(Boolean);
  return h("section", { class: "tool" }, [
    title && h("h2", {}, title),
    hint && h("p", { class: "hint" }, words),
    h("div", { class: "fields" }, fields.map(fieldOf), actions.map(buttonOf)),
    ...boxes.map((key) => h("p", { class: "problem", "data-problem": key })),
  ]);
}

function buttonOf(action) {
  const onclick = once(() => (action.download ? download(action.download) : change(action.set, { look: action.look })));
  return h("button", { id: action.id, class: action.main ? "button primary" : "button", onclick }, action.label);
}

// optionsOf gathers neighbours of one group.
export function optionsOf(options) {
  const nodes = [];
  for (const { value, label, group } of options) {
    if (group && nodes.at(-1)?.label !== group) nodes.push(h("optgroup", { label: group }));
    const option = h("option", { value }, label);
    if (group) nodes.at(-1).append(option);
    else nodes.push(option);
  }
  return nodes;
}

function fieldOf(field) {
  const { key, toggle, placeholder, lines } = field;
  const cleared = Object.fromEntries((field.clears ?? []).map((each) => [each, null]));
  const set = (value, during) => change({ ...cleared, [key]: value }, { during, look: field.look });
  const oninput = ({ target }) => set(target.value || (field.keepsEmpty ? "" : null), key);
  const input = field.options
    ? h("select", { onchange: ({ target }) => set(target.value || null) }, optionsOf(field.options))
    : h(lines ? "textarea" : "input", { class: field.code && "code", rows: lines, placeholder, oninput, ...typing });
  Object.assign(input, { id: key, field, value: get(key) ?? field.start ?? "" });
  return h("div", { class: field.wide ? "field wide" : "field" }, [
    h("label", { for: key }, field.label),
    toggle && h("button", { id: toggle.id, class: "link", onclick: () => change(toggle.set) }, toggle.label),
    input,
  ]);
}

// wordsOf returns a mistake's text. A line that points with a caret, and the one above it, need a fixed pitch.
export function wordsOf({ text }) {
  const parts = text.split(/\n(.*\n *\^+)$/m).filter(Boolean);
  return parts.map((part) => h(part.endsWith("^") ? "code" : "span", {}, part));
}

// helpOf links to the page of the manual that bears on a mistake, if the manual is at hand.
export function helpOf({ help }) {
  return manual && help && h("a", { class: "link", href: `${manual}${help}.html`, target: "_blank" }, "Manual");
}
