// Shows a chart's values at once, under the pointer or by the arrow keys. Their
// words come with the chart, as the titles of its shapes.

import { $, $$ } from "./dom.js";

let current = null;

function show(shape) {
  const tip = $("#tip");
  current?.classList.remove("current");
  current = shape;
  tip.hidden = !shape;
  if (!shape) return;
  // Left in place, the title would bring up the browser's own tip as well.
  shape.dataset.text ??= shape.textContent;
  shape.replaceChildren();
  shape.classList.add("current");
  tip.textContent = shape.dataset.text;
  const box = shape.getBoundingClientRect();
  const left = box.left + (box.width - tip.offsetWidth) / 2;
  tip.style.left = `${Math.max(8, Math.min(left, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${Math.max(8, box.top - tip.offsetHeight - 6)}px`;
}

addEventListener("pointerover", ({ target }) => show(target.closest(".tip")));
addEventListener("focusout", ({ target }) => target.contains(current) && show(null));
addEventListener("scroll", () => show(null), true);

$("#results").addEventListener("keydown", (event) => {
  if (event.key === "Escape") show(null);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || !event.target.matches("svg")) return;
  event.preventDefault();
  const shapes = $$(".tip", event.target);
  const at = shapes.indexOf(current);
  show(shapes.at(at < 0 ? Math.min(step, 0) : (at + step) % shapes.length) ?? null);
});
