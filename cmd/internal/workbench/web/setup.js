// Shows the controls that choose what is on show: the experiment, the systems and the tabs.

import { $, $$, h, rebuild } from "./dom.js";
import { get, state, update, watch } from "./state.js";
import { optionsOf } from "./widgets.js";
import * as work from "./work.js";

function chipOf({ value, label, about, chosen }) {
  const box = h("input", { id: `system:${value}`, type: "checkbox", value, checked: Boolean(chosen) });
  return h("label", { class: "chip", title: about }, box, label);
}

watch(["controls"], ({ controls: { title, file, run, runs, systems } }) => {
  document.title = `${title || file} · Spellcurve workbench`;
  $("#form").classList.toggle("unread", !runs);
  $("#study").replaceChildren(title, file && h("code", {}, file));
  rebuild($("#run"), runs, () => optionsOf(runs ?? []));
  $("#run").value = run;
  $("#about").textContent = runs?.find((each) => each.value === run)?.about ?? "";
  rebuild($("#systems"), systems, () => (systems ?? []).map(chipOf));
});

watch(["query"], () => {
  const tabs = $$("#views > [role=tab]");
  const open = tabs.find((tab) => tab.dataset.tab === get("tab")) ?? tabs[0];
  document.body.dataset.tab = open.dataset.tab;
  document.body.classList.toggle("finishing", Boolean(get("chart")));
  document.body.classList.toggle("beside", Boolean(get("chart")) || open.dataset.tab === "targets");
  $("#panel").setAttribute("aria-labelledby", open.id);
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === open);
    tab.tabIndex = tab === open ? 0 : -1;
  }
});

watch(["folded", "draft"], () => $("#fold").setAttribute("aria-expanded", !state.folded));

const look = (values) => work.change({ ...values, chart: null }, { look: true });

$("#run").addEventListener("change", ({ target }) => work.show(target.value));
$("#systems").addEventListener("change", () =>
  look({
    systems: $$("#systems :checked")
      .map((box) => box.value)
      .join(),
  }),
);
$("#views").addEventListener("click", ({ target }) => target.dataset.tab && look({ tab: target.dataset.tab }));
$("#fold").addEventListener("click", () => update({ folded: !state.folded }));
$("#panes").addEventListener("click", () => update({ folded: false }));

addEventListener("keydown", ({ key, target }) => {
  if (!target.matches("[role=tab]")) return;
  const tabs = $$("[role=tab]", target.parentElement);
  const at = tabs.indexOf(target);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[key];
  if (to === undefined) return;
  tabs.at(to).focus();
  tabs.at(to).click();
});
