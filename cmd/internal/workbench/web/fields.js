// Shows the tools of the open tab, the chart options, and the trials and seed.

import { $, $$, fill, rebuild } from "./dom.js";
import { get, state, watch } from "./state.js";
import { sectionOf } from "./widgets.js";

watch(["controls", "query"], () => {
  if (!state.controls) return;
  const { tools, sampling } = state.controls;
  rebuild($("#tools"), tools, () => (tools ?? []).map(sectionOf));
  rebuild($("#sampling-fields"), sampling, () => [sectionOf(sampling)]);
  for (const input of $$(".field > :is(input, select, textarea)").filter((each) => each.field)) {
    fill(input, get(input.id) ?? input.field.start ?? "");
    if (input.selectedIndex < 0) input.selectedIndex = 0;
  }
});
