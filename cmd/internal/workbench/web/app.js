// Wires the page together: a change of address updates the controls, and redraws.

import * as address from "./address.js";
import * as knobs from "./knobs.js";
import * as results from "./results.js";
import * as server from "./server.js";
import * as tools from "./tools.js";
import { $, $$, h, toast } from "./dom.js";

const typingPause = 40; // ms
const pollEvery = 600; // ms

let form = null; // the last sound one
let formFor = null; // the choice of run and systems that it describes
let revision; // of the served files, as last seen
let running = new AbortController();
let pause;

const choice = () => JSON.stringify([address.get("run"), address.get("systems")]);

function changed(edit) {
  running.abort();
  clearTimeout(pause);
  setState("waiting", "Working…");
  if (formFor === choice()) showControls();
  pause = setTimeout(redraw, edit ? typingPause : 0);
}

function showControls() {
  tools.show(form);
  knobs.show();
}

async function redraw() {
  const { signal } = (running = new AbortController());
  try {
    if (formFor !== choice()) await loadForm(signal);
    const subject = JSON.stringify([address.tab(), choice(), address.tab() === "sweep" && address.get("sweep")]);
    results.expect(subject);
    let last;
    for await (last of server.frames(signal)) show(last, subject);
    if (last?.pass !== "complete" && !last?.problems) throw new Error(server.gone);
  } catch (error) {
    if (!signal.aborted) show({ problems: [{ text: error instanceof TypeError ? server.gone : error.message }] });
  }
}

async function loadForm(signal) {
  const next = await server.form(signal);
  revision = next.revision;
  if (!next.problems) {
    [form, formFor] = [next, choice()];
    tools.build(form);
    knobs.build(form.groups);
  }
  if (form) showControls();
}

function show(frame, subject) {
  $("#progress").value = frame.progress ?? 0;
  if (frame.html) {
    results.show(frame, subject);
    showProblems([]);
    $("#faint").hidden = !frame.faint;
    setState(frame.pass, frame.status);
  } else if (frame.problems) {
    showProblems(frame.problems);
    setState("problem", results.shown() ? "Showing the last good result" : "Nothing to show");
  }
}

function setState(state, status) {
  document.body.dataset.state = state;
  $("#status").textContent = status;
}

// showProblems puts each mistake beside its box, or else in the banner.
function showProblems(problems) {
  const places = new Map($$("[data-problem]").map((place) => [place.dataset.problem, place]));
  for (const [box, place] of places) {
    const own = problems.filter((problem) => (places.has(problem.box) ? problem.box : "") === box);
    const fresh = own.length > 0 && !place.hasChildNodes();
    // A line that points with a caret, and the one above it, need a fixed pitch.
    const parts = own.flatMap((problem) => problem.text.split(/\n(.*\n *\^+)$/m));
    place.replaceChildren(...parts.filter(Boolean).map((part) => h(part.endsWith("^") ? "code" : "span", {}, part)));
    document.getElementById(box)?.setAttribute("aria-invalid", own.length > 0);
    if (fresh) reveal(place);
  }
}

function reveal(place) {
  for (let fold = place.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  place.scrollIntoView({ block: "nearest" });
}

// watchFiles reloads when the study or a script is saved, or the server comes back.
async function watchFiles() {
  const latest = await server.revision();
  if (latest !== revision) {
    if (latest !== null && revision) toast("Reloaded from disk");
    [revision, formFor] = [latest, null];
    changed(false);
  }
  setTimeout(watchFiles, pollEvery);
}

$("#skip").addEventListener("click", () => $("#panel").focus());
address.watch(changed);
watchFiles();
