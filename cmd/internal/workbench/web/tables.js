// Keeps every digit in view. A table that is too wide for its place lets its cells wrap,
// and failing that becomes a list of rows with a heading on each value.

import { $$, h } from "./dom.js";

const widths = new WeakMap();

// keepRangesWhole lets a cell wrap beside a range, such as "3 to 12", but not within it.
function keepRangesWhole(cell) {
  for (const node of [...cell.childNodes].filter((each) => each.nodeType === Node.TEXT_NODE)) {
    const parts = node.data.split(/(\S+ ?(?:–|\bto\b) ?\S+|± ?\S+)/);
    node.replaceWith(...parts.map((part, i) => (i % 2 ? h("span", { class: "unbroken" }, part) : part)));
  }
}

function fit(box) {
  const overflows = () => box.scrollWidth > box.clientWidth;
  box.classList.remove("tight", "stacked");
  box.classList.toggle("tight", overflows());
  if (box.matches(".tight")) $$("td.number", box).forEach(keepRangesWhole);
  if (!overflows()) return;
  const headings = $$("thead th", box).map((cell) => cell.firstChild?.textContent ?? "");
  for (const cell of $$("td", box)) if (cell.colSpan === 1) cell.dataset.heading = headings[cell.cellIndex];
  box.classList.add("stacked");
}

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (widths.get(target) === target.clientWidth) continue;
    widths.set(target, target.clientWidth);
    requestAnimationFrame(() => fit(target));
  }
});

// fitAll fits the tables on show, now and whenever their room changes.
export function fitAll() {
  observer.disconnect();
  const boxes = $$("#results .table:has(> table)");
  for (const box of boxes) widths.set(box, box.clientWidth);
  // All are measured before any is changed, so that the page is laid out once.
  boxes.filter((box) => box.scrollWidth > box.clientWidth).forEach(fit);
  for (const box of boxes) observer.observe(box);
}
