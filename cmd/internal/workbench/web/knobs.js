// The form of knobs, built from their own descriptions.

import * as address from "./address.js";
import { $, $$, fill, h } from "./dom.js";

const origins = {
  text: "The rule text states it.",
  ruling: "The text is unclear, and this is one reading.",
  borrowed: "From the base game that the text assumes.",
  assumed: "Not in any text: Spellcurve assumes it.",
};

let rows = []; // {knob, element, show}
let built = ""; // the groups that they were built from

const isEdited = (knob) => knob.kind !== "file" && Boolean(address.get(knob.key)?.trim());
const set = (knob, value, edit = false) => address.change({ [knob.key]: value === knob.start ? null : value }, { edit });

export function build(groups) {
  if (built === JSON.stringify(groups)) return;
  built = JSON.stringify(groups);
  const wasOpen = new Set($$("#knobs details[open]").map((fold) => fold.dataset.name));
  const focused = $("#knobs :focus")?.id;
  rows = [];
  $("#knobs").replaceChildren(...groups.map(groupOf));
  for (const fold of $$("#knobs details")) fold.open = wasOpen.has(fold.dataset.name);
  // Something is always open: what has been edited, or else what there is most reason to edit.
  const folds = $$("#knobs > details");
  const edited = rows.filter((row) => isEdited(row.knob)).map((row) => row.element.closest(".group"));
  if (folds.length && !folds.some((fold) => fold.open)) {
    for (const fold of edited.length ? edited : [folds.at(folds.length > 2 ? -1 : 0)]) fold.open = true;
  }
  document.getElementById(focused)?.focus();
  filter();
}

// groupOf shows the common knobs, and any that are already changed, and folds the rest.
function groupOf(group) {
  const isFirst = (knob) => knob.common || knob.swept || knob.start !== knob.default || isEdited(knob) || group.controls.length < 6;
  const rest = group.controls.filter((knob) => !isFirst(knob));
  return h("details", { class: "group", "data-name": group.name },
    h("summary", {}, group.title, h("span", { class: "count" })),
    group.controls.filter(isFirst).map(rowOf),
    group.controls.length === 0 && h("p", { class: "hint" }, "This system has no knobs here."),
    rest.length > 0 && h("details", { class: "more", "data-name": `${group.name}/more` },
      h("summary", {}, `${rest.length} more ${rest.length === 1 ? "knob" : "knobs"}`), rest.map(rowOf)));
}

function rowOf(knob) {
  const { key } = knob;
  const input = inputOf(knob);
  const slider = knob.slider && h("input", {
    type: "range", ...knob.slider, value: parseFloat(knob.start), "aria-label": `${knob.name} slider`,
    oninput: () => set(knob, slider.valueAsNumber === parseFloat(knob.start) ? knob.start : slider.value, true),
  });
  const reset = h("button", {
    class: "reset", title: `Reset to ${knob.start}`, "aria-label": `Reset ${knob.name} to ${knob.start}`,
    onclick: () => { set(knob, knob.start); input.focus(); },
  }, "↺");
  const readings = (knob.readings ?? []).map((reading) => h("button", { class: "reading", value: reading.value,
    onclick: () => set(knob, input.dataset.value === reading.value ? knob.start : reading.value),
  }, h("code", {}, reading.value), " ", reading.meaning));
  const inline = slider || knob.kind === "switch" || knob.kind === "choice";
  const element = h("div", { class: "knob" },
    h("div", { class: "name" },
      h("div", {}, h("label", { for: key }, knob.name.split(/(?<=[._])/).flatMap((part) => [part, h("wbr")])), " ",
        h("span", { class: `origin ${knob.origin}`, title: origins[knob.origin] }, knob.origin)),
      reset, inline && input),
    h("p", { class: "hint", id: `${key}-meaning` }, knob.meaning),
    slider, !inline && input,
    h("p", { class: "problem", "data-problem": key, role: "alert" }),
    hintOf(knob),
    readings.length > 0 && h("div", { class: "readings" }, h("span", { class: "hint" }, "Or read it as"), readings));
  input.setAttribute("aria-describedby", $(".hint", element).id);

  const show = () => {
    const value = knob.kind === "file" ? knob.start : address.get(key) ?? knob.start;
    input.dataset.value = value;
    if (knob.kind === "switch") input.checked = value === "true";
    else fill(input, value);
    input.classList.toggle("wide", value.length > 6);
    if (slider) slide(slider, knob, Number((value.trim() || knob.start).replace(/%$/, "")));
    element.classList.toggle("changed", isEdited(knob));
    for (const reading of readings) reading.setAttribute("aria-pressed", reading.value === value);
  };
  rows.push({ knob, element, show });
  return element;
}

function inputOf(knob) {
  const id = knob.key;
  switch (knob.kind) {
    case "switch":
      return h("input", { id, type: "checkbox", role: "switch", onchange: ({ target }) => set(knob, String(target.checked)) });
    case "choice":
      return h("select", { id, onchange: ({ target }) => set(knob, target.value) },
        knob.choices.map((choice) => h("option", { value: choice }, choice)));
    default:
      return h("input", {
        id, class: "code", placeholder: knob.start, autocomplete: "off", autocapitalize: "off", spellcheck: "false",
        readonly: knob.kind === "file",
        oninput: ({ target }) => set(knob, target.value, true),
        onblur: ({ target }) => !target.value.trim() && set(knob, knob.start, true),
      });
  }
}

// hintOf says what may be typed in a knob's box.
function hintOf(knob) {
  const names = (list) => list.flatMap((name, i) => [h("code", {}, name), i < list.length - 1 ? ", " : ". "]);
  const parts = [
    knob.variables && ["May use ", ...names(knob.variables)],
    knob.kind === "text" && knob.choices && ["Such as ", ...names(knob.choices)],
    knob.dice && [`Dice are rolled ${knob.dice}. `],
    knob.kind === "file" && ["A file is named in the study, not here. "],
  ].filter(Boolean);
  return [
    parts.length > 0 && h("p", { class: `hint ${knob.slider ? "while-typing" : ""}` }, parts.flat()),
    knob.swept && h("p", { class: "hint" }, "The study sweeps this. An edit fixes it at one value."),
    knob.start !== knob.default && h("p", { class: "hint" }, "The study changes this from ", h("code", {}, knob.default)),
  ];
}

// slide moves a slider to a number, widening it if need be. Dice and formulas leave it idle.
function slide(slider, knob, number) {
  slider.classList.toggle("idle", Number.isNaN(number));
  if (Number.isNaN(number) || Number(slider.value) === number) return;
  slider.min = Math.min(knob.slider.min, Math.floor(number));
  slider.max = Math.max(knob.slider.max, Math.ceil(number));
  slider.value = number;
}

// show brings the knobs into line with the address.
export function show() {
  for (const row of rows) row.show();
  for (const group of $$("#knobs > details")) {
    const count = $$(".changed", group).length;
    $(".count", group).textContent = count ? `${count} changed` : "";
  }
  $("#reset").disabled = address.knobs().length === 0;
}

// filter shows the knobs that have every typed word. Folds go back as they were afterwards.
function filter() {
  const words = $("#filter").value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const { knob, element } of rows) {
    const text = `${knob.key} ${knob.meaning} ${knob.origin}`.toLowerCase();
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
$("#reset").addEventListener("click", () => {
  address.change(Object.fromEntries(address.knobs().map((key) => [key, null])));
  $("#filter").focus();
});
