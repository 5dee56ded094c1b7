// Shows each mistake where it was made, and lists them all under the results. Nothing
// moves until the user asks to see one.

import { $, $$, h, rebuild, unfold } from "./dom.js";
import { editing, get, isKnob, state, update, watch } from "./state.js";
import { helpOf, wordsOf } from "./widgets.js";
import * as work from "./work.js";

const placeOf = (box) => $$("[data-problem]").find((each) => each.dataset.problem === box);

// A knob's box holds the value of what is being edited.
const isHere = ({ box, variant = "" }) => !isKnob(box) || variant === editing();

watch(["problems", "controls", "query"], () => {
  for (const place of $$("[data-problem]")) {
    const box = place.dataset.problem;
    const own = state.problems.filter((problem) => problem.box === box && isHere(problem));
    rebuild(place, own, () => own.map(wordsOf));
    document.getElementById(box)?.setAttribute("aria-invalid", own.length > 0);
  }
  // The editor lists those of its own file.
  const listed = state.problems.filter((problem) => !problem.file || problem.file !== get("file") || state.folded);
  const rows = listed.map((problem) => ({ problem, way: wayOf(problem) }));
  rebuild($("#banner"), rows, () => rows.map(rowOf));
});

// wayOf names the way out of a mistake: to go to it, or else to clear a box that is not on the page.
function wayOf(problem) {
  const { file, box } = problem;
  if (file || (box && (placeOf(box) || !isHere(problem)))) return "Show me";
  return box && get(box) !== null ? "Clear it" : null;
}

function rowOf({ problem, way }) {
  const onclick = () => (way === "Show me" ? reveal(problem) : work.change({ [problem.box]: null }));
  return h("div", { class: way === "Show me" && "findable" }, [
    h("p", {}, problem.label && h("b", {}, `${problem.label}: `), wordsOf(problem)),
    helpOf(problem),
    way && h("button", { class: "button", onclick }, way),
  ]);
}

function reveal(problem) {
  const { file, box, variant = "" } = problem;
  if (box && !isHere(problem)) work.edit(variant);
  const pane = file ?? (placeOf(box)?.closest("main") ? get("file") : null);
  if (pane !== get("file")) work.change({ file: pane }, { look: true });
  update({ reveal: problem, folded: state.folded && Boolean(box && placeOf(box)?.closest("main")) });
}

watch(["reveal"], ({ reveal: { box } }) => {
  const place = box && placeOf(box);
  if (!place) return;
  unfold(place);
  place.scrollIntoView({ block: "center" });
  document.getElementById(box)?.focus({ preventScroll: true });
});
