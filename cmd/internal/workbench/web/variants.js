// Shows the variants, and which of them is being edited.

import { $, h, once, rebuild } from "./dom.js";
import { editing, state, update, watch } from "./state.js";
import * as tasks from "./tasks.js";
import { optionsOf } from "./widgets.js";
import * as work from "./work.js";

let rowsFor = null; // the variants whose rows are on the page

watch(["controls", "query"], () => {
  if (!state.controls) return;
  const variants = state.controls.variants ?? [];
  const options = [
    { value: "", label: variants.length ? "The rules, without any variant" : "The rules" },
    ...variants.map(({ name }) => ({ value: name, label: name, group: "Variants" })),
  ];
  rebuild($("#editing"), options, () => optionsOf(options));
  $("#editing").value = editing();
  document.body.classList.toggle("in-variant", Boolean(editing()));
  $("#move-edits").hidden = Boolean(editing()) || !state.controls.edits;
  // A name that is being typed outlasts the forms that arrive meanwhile.
  const typed = rowsFor === editing() && $("#variant-name:focus")?.value;
  if (rebuild($("#variant-list"), [variants, editing()], () => variants.map(rowOf)) && typed)
    $("#variant-name").value = typed;
  rowsFor = editing();
});

const link = (id, label, act) => h("button", { id, class: "link", onclick: once(act) }, label);

function rowOf({ name, about, on, switch: toggle, revert }) {
  const isEdited = name === editing();
  const box = h("input", {
    id: `variant:${name}`,
    type: "checkbox",
    role: "switch",
    checked: on,
    "aria-label": `Play ${name}`,
    onchange: () => work.change(toggle),
  });
  const reverted = () => work.discard(`“${name}” is as the study has it.`, revert);
  return h("div", { class: isEdited ? "variant edited" : "variant" }, [
    box,
    isEdited ? nameBox(name) : h("b", {}, name),
    isEdited ? link("copy-variant", "Copy", tasks.copyVariant) : link(`edit:${name}`, "Edit", () => work.edit(name)),
    isEdited && link("remove-variant", "Remove", tasks.removeVariant),
    h("p", { class: "hint" }, about, " ", revert && link(`revert:${name}`, "Use the study's", reverted)),
    h("p", { class: "problem", "data-problem": `variant:${name}` }),
  ]);
}

function nameBox(name) {
  const onchange = async ({ target }) => {
    if (!(await tasks.renameVariant(name, target.value))) target.value = name;
  };
  return h("input", {
    id: "variant-name",
    value: name,
    "aria-label": "Its name",
    maxlength: 100,
    autocomplete: "off",
    onchange,
  });
}

$("#editing").addEventListener("change", ({ target }) => work.edit(target.value));
$("#move-edits").addEventListener("click", once(tasks.moveEdits));
$("#new-variant").addEventListener(
  "click",
  once(() => tasks.addVariant().then(() => update({ folded: false }))),
);
