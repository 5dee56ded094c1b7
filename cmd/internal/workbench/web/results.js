// Lays out the report that the program drew, with its main chart first.
// Nothing is computed here.

import { $, $$, h, isVisible, once, rebuild } from "./dom.js";
import { get, state, watch } from "./state.js";
import { fitAll } from "./tables.js";
import { download } from "./tasks.js";
import { optionsOf, sectionOf } from "./widgets.js";
import * as work from "./work.js";
import "./tips.js";

const nothing = { frame: { html: '<article class="report"></article>', pass: "complete" }, subject: null };

let shownSubject = null;
let slots = new Map(); // by key; each holds one block, and outlives its redraws
let later; // the timer that brings the rest of an early pass

watch(["result"], ({ result }) => show(result ?? nothing));

// What is shown is greyed out if the next result is about something else.
watch(["expected"], ({ expected }) => $("#results").classList.toggle("leaving", expected !== shownSubject));

// show redraws in place, so that the page neither flickers nor scrolls. Blocks
// that an early pass lacks stay, faded, until the complete one.
function show({ frame, subject }) {
  clearTimeout(later);
  if (subject !== shownSubject) {
    slots = new Map();
    $("#lead").replaceChildren();
    $("#rest").replaceChildren();
    $("#panel").scrollTop = 0;
    rebuild($("#first-chart"), [], () => []);
  }
  shownSubject = subject;
  $("#results").classList.remove("leaving");
  const blocks = blocksOf(frame.html);
  for (const [key, slot] of slots) {
    const missing = !blocks.some((block) => block.key === key);
    slot.classList.toggle("stale", missing);
    if (missing && frame.pass === "complete") {
      slot.remove();
      slots.delete(key);
    }
  }
  const leading = leadOf(blocks, [get("first"), ...(frame.lead ?? [])]);
  for (const slot of [...$("#lead").children]) {
    if (!leading.some((block) => slots.get(block.key) === slot)) $("#rest").prepend(slot);
  }
  place($("#lead"), leading);
  const showRest = () => {
    place(
      $("#rest"),
      blocks.filter((block) => !leading.includes(block)),
    );
    fitAll();
  };
  // The lead of an early pass is painted first, since another may soon replace it.
  if (frame.pass === "complete" || leading.length === 0) showRest();
  else later = setTimeout(showRest, 150);
  offerCharts(blocks, frame.pass === "complete");
  $("#notes").replaceChildren(...(frame.notes ?? []).map((note) => h("li", {}, note)));
  rebuild($("#advice"), frame.advice, () => [frame.advice && sectionOf(frame.advice)]);
  const isNew = rebuild($("#offers"), frame.offer, () => [frame.offer && sectionOf(frame.offer)]);
  if (isNew && frame.offer && !document.activeElement.matches("input")) $("#offers").scrollIntoView({ block: "start" });
  $("#faint").hidden = !frame.faint;
}

// blocksOf splits a report into blocks, each with a key that other passes give it too.
function blocksOf(html) {
  const template = h("template");
  // The program escapes all of users' text. Drawings are most of a report, so each is
  // parsed only when its block is placed.
  const drawings = [];
  template.innerHTML = html.replace(
    /(<svg[^>]*)>(.*?)<\/svg>/gs,
    (_, tag, drawing) => `${tag} data-drawing="${drawings.push(drawing) - 1}"></svg>`,
  );
  const blocks = [];
  const counts = new Map();
  let section = "";
  let title = null;
  for (const node of [...$(".report", template.content).children]) {
    if (node.matches("nav")) continue;
    if (node.matches("h2, h3")) section = node.textContent;
    if (node.matches(".table-title") || (node.matches("h2") && section === "Findings")) {
      title = node;
      continue;
    }
    const kind = node.matches(".table") ? "table" : section === "Findings" ? "findings" : node.localName;
    const place = node.dataset.chart ?? `${section}/${kind}`;
    counts.set(place, (counts.get(place) ?? 0) + 1);
    blocks.push({
      key: `${place}/${counts.get(place)}`,
      kind,
      chart: node.dataset.chart,
      drawings,
      nodes: [title, node].filter(Boolean),
    });
    title = null;
  }
  return blocks;
}

// leadOf picks what goes above the fold: the first chart with the findings, or else the
// first two charts. Verdicts come before their charts.
function leadOf(blocks, names) {
  const chosen = names.flatMap((name) => blocks.filter((block) => block.chart === name));
  const first = (kind, count) =>
    [...new Set([...chosen, ...blocks])].filter((block) => block.kind === kind).slice(0, count);
  if (document.body.dataset.tab === "targets") return [];
  const findings = first("findings", 1);
  return [...first("figure", 2 - findings.length), ...findings];
}

// offerCharts lets any chart come first. Until the list is whole, it only grows.
function offerCharts(blocks, whole) {
  const list = $("#first-chart");
  let group = "";
  const options = blocks.flatMap(({ kind, chart, nodes }) => {
    if (kind === "h2" || kind === "h3") group = nodes[0].textContent;
    return chart ? [{ value: chart, label: $("svg", nodes.at(-1)).getAttribute("aria-label"), group }] : [];
  });
  if (whole || options.length > list.length) rebuild(list, options, () => optionsOf(options));
  list.value = get("first");
  if (list.selectedIndex < 0) list.value = $("#lead figure")?.dataset.chart;
  list.parentElement.hidden = list.length < 3 || !$("#lead figure");
}

$("#first-chart").addEventListener("change", ({ target }) => work.change({ first: target.value }, { look: true }));

function place(parent, blocks) {
  let previous = null;
  for (const block of blocks) {
    if (!slots.has(block.key)) slots.set(block.key, h("div", { class: `slot ${block.kind}` }));
    const slot = slots.get(block.key);
    refill(slot, block);
    const inOrder = !previous || previous.compareDocumentPosition(slot) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (slot.parentElement !== parent || !inOrder) {
      if (previous) previous.after(slot);
      else parent.prepend(slot);
    }
    previous = slot;
  }
}

// refill replaces a slot's contents, and keeps its fold and its focus as they were.
function refill(slot, { kind, nodes, drawings }) {
  const focusable = () => $$("svg, summary, button, a", slot);
  const focus = focusable().indexOf(document.activeElement);
  const open = $("details", slot)?.open;
  for (const svg of $$("[data-drawing]", nodes.at(-1))) svg.innerHTML = drawings[svg.dataset.drawing];
  if (kind === "figure") furnish(nodes.at(-1));
  slot.replaceChildren(...nodes);
  if (open) $("details", slot)?.setAttribute("open", "");
  focusable()[focus]?.focus({ preventScroll: true });
}

// furnish folds a figure's caption away, and offers it for download.
function furnish(figure) {
  const caption = $("figcaption", figure);
  const caveats = $$(".caveat", caption).length;
  const svg = $("svg", figure);
  for (const each of $$("svg", figure)) each.setAttribute("tabindex", 0);
  const title = svg.getAttribute("aria-label");
  const { chart } = figure.dataset;
  const count = caveats > 0 && h("span", { class: "count" }, caveats === 1 ? "1 caveat" : `${caveats} caveats`);
  const finish = () => work.change({ chart, file: null }, { look: true });
  const options = h("button", { class: "options", "aria-label": `Options of ${title}`, onclick: finish }, "Options…");
  const saves = state.form.formats.map((format) => {
    const name = format.toUpperCase();
    const onclick = once(() => download(`charts/${chart}.${format}`));
    return h("button", { "data-format": format, "aria-label": `Download ${title} as ${name}`, onclick }, name);
  });
  caption.replaceChildren(
    h("details", {}, h("summary", {}, "How to read this", count), [...caption.children]),
    h("div", { class: "formats" }, get("tab") !== "odds" && options, saves),
  );
}

// A finding's link scrolls to its chart, without a step in the history.
$("#results").addEventListener("click", (event) => {
  const chart = document.getElementById(event.target.closest("a")?.hash.slice(1));
  if (!chart) return;
  event.preventDefault();
  chart.scrollIntoView({ block: "center" });
  $$("svg", chart).find(isVisible)?.focus({ preventScroll: true });
});
