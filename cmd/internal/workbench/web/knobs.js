// Shows the knobs of what is being edited, from their own descriptions.

import { $, $$, fill, h, once, rebuild, typing, unfold } from "./dom.js";
import { edited, editing, get, inherited, watch } from "./state.js";
import { optionsOf } from "./widgets.js";
import * as work from "./work.js";

let rows = []; // {knob, element, show}
let known = new Set(); // the groups that have been on the page
let seen = new Set(); // the knobs whose edits were made here, or have been brought into view

const isEdited = (knob) => !knob.fixed && Boolean(edited().get(knob.key)?.trim());

// A table's cells are edited in its grid. Here they are listed only to be reset.
const isListed = (knob) => !knob.table || knob.kind === "file" || isEdited(knob);

function set(knob, value, during) {
  seen.add(knob.key);
  work.setKnobs({ [knob.key]: value === inherited(knob) ? null : value }, during);
}

watch(["controls"], ({ controls }) => {
  rebuild($("#idle"), controls.idle, () => (controls.idle ?? []).map(idleOf));
  const wasOpen = new Set($$("#knobs details[open]").map((fold) => fold.dataset.name));
  const described = (controls.groups ?? []).map((group) => ({ ...group, controls: group.controls.filter(isListed) }));
  const rebuilt = rebuild($("#knobs"), [described, editing()], () => {
    rows = [];
    const groups = described.map(groupOf);
    const folds = groups.flatMap((group) => [group, ...$$("details", group)]);
    for (const fold of folds) fold.open ||= wasOpen.has(fold.dataset.name);
    for (const row of rows) row.show();
    return groups;
  });
  known = new Set(described.map((group) => group.name));
  const changed = rows.filter(({ knob }) => isEdited(knob));
  const fresh = changed.filter(({ knob }) => !seen.has(knob.key));
  seen = new Set(changed.map(({ knob }) => knob.key));
  for (const { element } of fresh) unfold(element);
  if (rebuilt) {
    const folds = $$("#knobs > details");
    if (folds.length && !folds.some((fold) => fold.open)) folds.at(folds.length > 2 ? -1 : 0).open = true;
    filter();
  }
  const isTyping = document.activeElement.matches("input:not([type=file]), textarea, select");
  if (!isTyping && !editing()) fresh.at(-1)?.element.scrollIntoView({ block: "nearest" });
});

watch(["controls", "query"], () => {
  for (const row of rows) row.show();
  for (const box of $$("#sampling input")) box.parentElement.classList.toggle("changed", Boolean(get(box.id)?.trim()));
  for (const group of $$("#knobs > details, #sampling")) {
    const count = $$(".changed", group).length;
    $(".count", group).textContent = count ? `${count} changed` : "";
  }
  $("#reset").disabled = work.resettable().length === 0;
});

watch(["reveal"], ({ reveal }) => {
  if (!rows.some(({ knob, element }) => knob.key === reveal.box && element.hidden)) return;
  $("#filter").value = "";
  filter();
});

function idleOf({ value: key, label, about }) {
  const reset = h(
    "button",
    { class: "reset", "aria-label": `Reset ${key}`, onclick: () => work.setKnobs({ [key]: null }) },
    "↺",
  );
  const name = h("div", { class: "name" }, h("code", {}, `${key} = ${label}`), reset);
  return h("div", { class: "knob changed" }, name, h("p", { class: "hint" }, about));
}

// groupOf shows the common knobs, and any that are already changed, and folds the rest.
function groupOf({ name, title, own, controls }) {
  const isFirst = (knob) =>
    knob.common || knob.note || knob.start !== knob.default || isEdited(knob) || controls.length < 6;
  const first = controls.filter(isFirst).map(rowOf);
  const rest = controls.filter((knob) => !isFirst(knob)).map(rowOf);
  const more = h("summary", {}, `${rest.length} more ${rest.length === 1 ? "knob" : "knobs"}`);
  return h("details", { class: "group", "data-name": name, open: Boolean(own) && !known.has(name) }, [
    h("summary", {}, title, h("span", { class: "count" })),
    ...first,
    controls.length === 0 && h("p", { class: "hint" }, "This system has no knobs here."),
    rest.length > 0 && h("details", { class: "more", "data-name": `${name}/more` }, more, rest),
  ]);
}

function rowOf(knob) {
  const { key, title } = knob;
  const input = inputOf(knob);
  const slider = knob.slider && sliderOf(knob);
  const onclick = () => {
    set(knob, inherited(knob));
    input.focus();
  };
  const reset = h("button", { class: "reset", "aria-label": `Reset ${title}`, onclick }, "↺");
  const readings = (knob.readings ?? []).map((reading) => readingOf(knob, reading));
  const inline = slider || knob.kind === "switch" || knob.kind === "choice";
  const origin = h("span", { class: `origin ${knob.origin}`, title: knob.provenance }, knob.origin);
  const name = h(
    "div",
    {},
    h("label", { for: key }, title),
    " ",
    h("small", {}, h("code", {}, knob.name), " ", origin),
  );
  const element = h("div", { class: "knob" }, [
    h("div", { class: "name" }, name, reset, inline && input),
    h("p", { class: "hint", id: `${key}-meaning` }, knob.meaning),
    slider,
    !inline && input,
    h("p", { class: "problem", "data-problem": key, "data-knob": true }),
    ...hintsOf(knob),
    readings.length > 0 && h("div", { class: "readings" }, h("span", { class: "hint" }, "Or read it as"), readings),
  ]);
  input.disabled = Boolean(knob.fixed);
  input.setAttribute("aria-describedby", `${key}-meaning`);

  const show = () => {
    const value = valueIn(knob);
    if (knob.kind === "switch") input.checked = value === "true";
    else fill(input, value);
    input.placeholder = inherited(knob);
    reset.title = `Reset to ${inherited(knob)}`;
    input.classList.toggle("wide", value.length > 6);
    if (slider) slide(slider, Number((value.trim() || inherited(knob)).replace(/%$/, "")));
    element.classList.toggle("changed", isEdited(knob));
    for (const reading of readings) reading.setAttribute("aria-pressed", reading.value === value);
  };
  rows.push({ knob, element, show });
  return element;
}

const valueIn = (knob) => (knob.fixed ? knob.start : (edited().get(knob.key) ?? inherited(knob)));

function sliderOf(knob) {
  const id = `${knob.key} slider`;
  const oninput = ({ target }) => {
    const isUnchanged = target.valueAsNumber === Number(inherited(knob).replace(/%$/, ""));
    set(knob, isUnchanged ? inherited(knob) : target.value, id);
  };
  const disabled = Boolean(knob.fixed);
  return h("input", { id, type: "range", ...knob.slider, "aria-label": `${knob.title} slider`, oninput, disabled });
}

function readingOf(knob, { value, meaning }) {
  const onclick = () => set(knob, valueIn(knob) === value ? inherited(knob) : value);
  return h(
    "button",
    { class: "reading", value, disabled: Boolean(knob.fixed), onclick },
    h("code", {}, value),
    " ",
    meaning,
  );
}

function inputOf(knob) {
  const id = knob.key;
  if (knob.kind === "switch") {
    return h("input", {
      id,
      type: "checkbox",
      role: "switch",
      onchange: ({ target }) => set(knob, String(target.checked)),
    });
  }
  if (knob.options)
    return h("select", { id, onchange: ({ target }) => set(knob, target.value) }, optionsOf(knob.options));
  return h("input", {
    id,
    class: "code",
    ...typing,
    oninput: ({ target }) => set(knob, target.value, id),
    onfocusout: ({ target }) => !target.value.trim() && edited().has(id) && set(knob, inherited(knob), id),
  });
}

// hintsOf says what may be typed in a knob's box.
function hintsOf(knob) {
  const names = (list) => list.flatMap((name, i) => [h("code", {}, name), i < list.length - 1 ? ", " : ". "]);
  const parts = [
    knob.variables && ["May use ", ...names(knob.variables)],
    knob.kind === "text" && knob.choices && ["Such as ", ...names(knob.choices)],
    knob.dice && [`Dice are rolled ${knob.dice}. `],
  ].filter(Boolean);
  const from = knob.default && [" from ", h("code", {}, knob.default)];
  return [
    parts.length > 0 && h("p", { class: knob.slider ? "hint while-typing" : "hint" }, parts.flat()),
    knob.note && h("p", { class: "hint note" }, knob.note),
    knob.start !== knob.default && h("p", { class: "hint" }, "The study changes this", from),
  ];
}

// slide moves a slider to a number. Dice, formulas and numbers beyond its ends leave it idle.
function slide(slider, number) {
  slider.classList.toggle("idle", !(number >= Number(slider.min) && number <= Number(slider.max)));
  if (!Number.isNaN(number) && Number(slider.value) !== number) slider.value = number;
}

// filter shows the knobs that have every typed word. Folds go back as they were afterwards.
function filter() {
  const words = $("#filter").value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const { knob, element } of rows) {
    const text = `${knob.key} ${knob.title} ${knob.meaning} ${knob.origin}`.toLowerCase();
    element.hidden = !words.every((word) => text.includes(word));
  }
  for (const fold of $$("#knobs details")) {
    if (words.length) {
      fold.dataset.was ??= fold.open;
      fold.open = true;
    } else if (fold.dataset.was) {
      fold.open = fold.dataset.was === "true" || Boolean($(".changed", fold));
      delete fold.dataset.was;
    }
    fold.hidden = words.length > 0 && !$(".knob:not([hidden])", fold);
  }
  $("#knobs").classList.toggle("filtered", words.length > 0);
  $("#no-match").hidden = !words.length || rows.some((row) => !row.element.hidden);
}

$("#filter").addEventListener("input", filter);
$("#reset").addEventListener("click", once(work.resetAll));
