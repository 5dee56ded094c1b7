// Shows the open file's text. The text box lies over a copy of its lines, which wrap as it
// does, and so can carry their numbers and their mistakes.

import { gridOf } from "./csv.js";
import { $, fill, h, rebuild } from "./dom.js";
import { files, isWritable, mistakesIn, openPath, state, watch } from "./state.js";
import { travel, undoing, write } from "./undo.js";

const longest = 500_000; // characters that can be edited
const indent = "    ";
const box = $("#text");

let shown = null; // the path in the box
let tabLeaves = false; // after Escape

watch(["form"], ({ form: { menu } }) => {
  const lines = menu.crib.trim().split("\n");
  rebuild($("#crib"), menu.crib, () => lines.map((text) => h("div", {}, dimmed(text))));
});

watch(["draft", "form", "problems", "asText"], () => {
  const path = openPath();
  if (path === null) return;
  const file = files()[path];
  const editable = !file.data && file.text.length <= longest;
  $("#sheet").hidden = !editable || (!state.asText && Boolean(gridOf(path, file)));
  $("#uneditable").hidden = editable;
  box.setAttribute("aria-label", path);
  box.readOnly = !isWritable();
  const text = editable ? file.text.replace(/\r\n?/g, "\n") : "";
  // A variant's new copy has the text that was just typed, and keeps the caret.
  const isOther = path !== shown && text !== box.value;
  fill(box, text);
  if (isOther) {
    box.setSelectionRange(0, 0);
    $("#scroller").scrollTop = 0;
  }
  shown = path;
  if (!$("#sheet").hidden) showLines();
});

// dimmed sets a line's comment apart, since a # is how a rule is switched off.
function dimmed(line) {
  const [code] = line.match(/^(?:[^#"']|"[^"]*"?|'[^']*'?)*/);
  return [code, h("span", { class: "comment" }, line.slice(code.length))];
}

function showLines() {
  const list = $("#lines");
  const lines = box.value.split("\n");
  const faulty = mistakesIn(shown).map((mistake) => Math.min(mistake.line, lines.length));
  while (list.children.length > lines.length) list.lastChild.remove();
  lines.forEach((text, i) => {
    const line = list.children[i] ?? list.appendChild(h("div"));
    if (line.textContent !== text) line.replaceChildren(...dimmed(text));
    line.classList.toggle("faulty", faulty.includes(i + 1));
  });
}

watch(["reveal"], ({ reveal: { file, line = 1 } }) => {
  if (file !== shown || $("#sheet").hidden) return;
  const lines = box.value.split("\n").slice(0, line);
  const end = lines.join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end, end);
  $("#lines").children[lines.length - 1]?.scrollIntoView({ block: "center" });
});

// The edits of one line are one gesture.
box.addEventListener("input", () => {
  const line = box.value.slice(0, box.selectionStart).split("\n").length;
  write(shown, box.value, line, box.value.split("\n")[line - 1].trim());
});

function insert(text) {
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input"));
  $("#lines").children[box.value.slice(0, box.selectionEnd).split("\n").length - 1]?.scrollIntoView({
    block: "nearest",
  });
}

// undo leaves the caret at the end of what it has changed.
function undo(event) {
  const way = undoing(event);
  if (!way || box.readOnly) return;
  event.preventDefault();
  const was = box.value;
  if (!travel(shown, way)) return;
  let same = 0;
  while (same < Math.min(was.length, box.value.length) && was.at(-1 - same) === box.value.at(-1 - same)) same++;
  box.setSelectionRange(box.value.length - same, box.value.length - same);
}

const lineStart = () => box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;

box.addEventListener("beforeinput", (event) => {
  undo(event);
  if (event.inputType !== "insertLineBreak" || box.readOnly) return;
  event.preventDefault();
  const before = box.value.slice(lineStart(), box.selectionStart);
  insert(`\n${before.match(/^[ \t]*/)[0]}${/^[^#]*:\s*$/.test(before) ? indent : ""}`);
});

box.addEventListener("keydown", (event) => {
  undo(event);
  const { value, selectionStart: from, selectionEnd: to } = box;
  const start = lineStart();
  const leaves = tabLeaves || box.readOnly;
  if (event.key !== "Shift") tabLeaves = event.key === "Escape";
  if (event.key !== "Tab" || leaves) return;
  event.preventDefault();
  if (from === to && !event.shiftKey) return insert(indent);
  const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
  const lines = value.slice(start, end);
  const shifted = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, indent);
  box.setSelectionRange(start, end);
  insert(shifted);
  if (from !== to) box.setSelectionRange(start, start + shifted.length);
});

$("#help").addEventListener("click", ({ target }) =>
  target.setAttribute("aria-expanded", !$("#crib").toggleAttribute("hidden")),
);
