// Shows the open table as a grid. An edit goes to its file, unless it is a variant's: each cell
// is also a knob, and a variant sets only the cells that it changes.

import { gridOf, parse, textOf } from "./csv.js";
import { $, $$, fill, h, rebuild, typing } from "./dom.js";
import { edited, files, inherited, isWritable, mistakesIn, openPath, state, update, watch } from "./state.js";
import { travel, undoing, write } from "./undo.js";
import * as work from "./work.js";

const blank = "none"; // as a knob has an empty cell

let grid = null;
let knobs = new Map(); // of the table's cells, by their titles

const cellAt = (row, column) => document.getElementById(`cell:${row}:${column}`);
const textAt = (row, column) => grid.rows[row]?.[column] ?? "";

function knobAt(row, column) {
  const names = Math.max(0, grid.rows[0]?.findIndex((title) => title.trim().toLowerCase() === "name") ?? 0);
  return row > 0 ? knobs.get(`${textAt(row, names).trim()}: ${textAt(0, column).trim()}`) : undefined;
}

// settingAt returns the value that takes the place of a cell's own text, or null.
function settingAt(row, column) {
  const knob = knobAt(row, column);
  return knob ? (edited().get(knob.key) ?? (inherited(knob) === knob.default ? null : inherited(knob))) : null;
}

watch(["draft", "form", "controls", "problems", "asText"], () => {
  const path = openPath();
  grid = path === null ? null : gridOf(path, files()[path]);
  $("#as-text").hidden = !grid;
  $("#as-text").textContent = state.asText ? "Show as a grid" : "Show as text";
  $("#grid").hidden = !grid || state.asText;
  $("#editor-keys").textContent = $("#grid").hidden
    ? "Tab indents. Esc, then Tab, leaves."
    : "Paste cells from a spreadsheet.";
  if ($("#grid").hidden) return;
  const table = state.form?.files?.[path]?.knob;
  const all = state.controls?.groups?.flatMap((group) => group.controls) ?? [];
  knobs = new Map(all.filter((knob) => knob.key.startsWith(`${table}.`)).map((knob) => [knob.title, knob]));
  rebuild($("#grid"), [grid.rows.length, grid.width], () => [tableOf()]);
  const faulty = mistakesIn(path).map((mistake) => mistake.line);
  for (const input of $$("#grid input")) {
    const { row, column } = input.place;
    const setting = settingAt(row, column);
    fill(input, setting === blank && input !== document.activeElement ? "" : (setting ?? textAt(row, column)));
    input.readOnly = !isWritable();
    input.size = Math.min(24, Math.max(4, (input.value || input.placeholder).length + 1));
    input.classList.toggle("changed", setting !== null);
    input.setAttribute("aria-label", row ? `${textAt(row, 0)}: ${textAt(0, column)}` : `Column ${column + 1}`);
    input.closest("tr").classList.toggle("faulty", faulty.includes(grid.lines[row]));
  }
});

// tableOf has a spare row and a spare column, to type more in.
function tableOf() {
  const count = (n) => [...Array(n).keys()];
  const cross = (label, onclick) => h("button", { class: "close", "aria-label": label, tabindex: -1, onclick }, "×");
  const cellOf = (row, column) => {
    const isSpare = row === 0 ? column === grid.width : row === grid.rows.length && column === 0;
    const input = h("input", {
      id: `cell:${row}:${column}`,
      placeholder: isSpare && (row ? "+ row" : "+ column"),
      ...typing,
    });
    input.place = { row, column };
    return h(row ? "td" : "th", {}, input);
  };
  const rowOf = (row) => {
    const remove =
      row > 0 && row < grid.rows.length && cross(`Remove row ${row}`, () => reshape((rows) => rows.splice(row, 1)));
    return h(
      "tr",
      {},
      h("td", {}, remove),
      count(grid.width + (row ? 0 : 1)).map((column) => cellOf(row, column)),
    );
  };
  const removeColumn = (column) => () => reshape((rows) => rows.map((row) => row.splice(column, 1)));
  const crosses = count(grid.width).map((column) =>
    h("td", {}, column > 0 && cross(`Remove column ${column + 1}`, removeColumn(column))),
  );
  return h("table", {}, count(Math.max(1, grid.rows.length) + 1).map(rowOf), h("tr", {}, h("td"), crosses));
}

function reshape(change, place = Math.random(), last = "") {
  if (!isWritable()) return;
  const rows = structuredClone(grid.rows);
  change(rows);
  write(openPath(), textOf({ ...grid, rows }), place, last);
}

// put lays a block of cells over the rows, which it makes as long and as wide as it needs.
function put(rows, { row, column }, block) {
  block.forEach((cells, i) => {
    while (rows.length <= row + i) rows.push(Array(grid.width).fill(""));
    cells.forEach((cell, j) => {
      rows[row + i][column + j] = cell;
    });
  });
}

$("#grid").addEventListener("input", ({ target: { place, value, id } }) => {
  const knob = knobAt(place.row, place.column);
  const isShared = Boolean(state.form.files?.[openPath()]?.fork);
  if (knob && (isShared || settingAt(place.row, place.column) !== null)) {
    work.setKnobs({ [knob.key]: value === inherited(knob) ? null : value }, id);
  } else {
    reshape((rows) => put(rows, place, [[value]]), id, `${textAt(place.row, 0)}, ${textAt(0, place.column)}: ${value}`);
  }
});

// An empty box sets nothing, so an emptied cell says so in a word.
$("#grid").addEventListener("focusout", ({ target: { place, id } }) => {
  if (!place || !grid || settingAt(place.row, place.column)?.trim() !== "") return;
  const knob = knobAt(place.row, place.column);
  work.setKnobs({ [knob.key]: inherited(knob) === blank ? null : blank }, id);
});

$("#grid").addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  const { place } = event.target;
  if (!place || !/[\t\r\n]/.test(text)) return;
  event.preventDefault();
  const block = parse(text, "\t").rows;
  const covered = block.flatMap((cells, i) => cells.map((_, j) => knobAt(place.row + i, place.column + j)?.key));
  const set = covered.filter((key) => key && edited().has(key));
  if (set.length > 0) work.setKnobs(Object.fromEntries(set.map((key) => [key, null])));
  reshape((rows) => put(rows, place, block));
});

$("#grid").addEventListener("keydown", (event) => {
  const { place } = event.target;
  if (!place) return;
  const way = settingAt(place.row, place.column) === null && isWritable() && undoing(event);
  const down = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  if (way || down) event.preventDefault();
  if (way) travel(openPath(), way);
  const next = down && cellAt(place.row + down, place.column);
  if (next) {
    next.focus();
    next.select();
  }
});

watch(["reveal"], ({ reveal: { file, line } }) => {
  if (file === openPath() && !$("#grid").hidden) cellAt(grid.lines.indexOf(line), 0)?.focus();
});

$("#as-text").addEventListener("click", () => update({ asText: !state.asText }));
