// Shows the tabs of the work's files, and what there is to say of the one that is open.

import { $, fromBase64, h, once, rebuild } from "./dom.js";
import {
  changedOnDisk,
  editing,
  files,
  isOwn,
  mistakesIn,
  onDisk,
  openPath,
  state,
  update,
  watch,
  whole,
} from "./state.js";
import { save } from "./tasks.js";
import { helpOf, wordsOf } from "./widgets.js";
import * as work from "./work.js";

function tabOf(path, isOpen, isFaulty) {
  const attributes = {
    role: "tab",
    id: `pane:${path ?? ""}`,
    "aria-selected": String(isOpen),
    tabindex: isOpen ? 0 : -1,
    title: path ?? false,
    class: isFaulty && "faulty",
    onclick: () => work.change({ file: path }, { look: true }),
  };
  return h("button", attributes, path?.split("/").pop() ?? "Knobs");
}

function mistakeOf(mistake) {
  const line = mistake.line && h("b", {}, `Line ${mistake.line}`);
  return h(
    "div",
    {},
    h("button", { onclick: () => update({ reveal: mistake }) }, line, wordsOf(mistake)),
    helpOf(mistake),
  );
}

function stateOf(path, { idle, knob, fork, variants }) {
  if (changedOnDisk(path)) return "This file has also changed on disk. The page uses your version.";
  if (fork) return `A change here goes to “${editing()}” alone, which gets its own copy.`;
  if (variants && !knob) return `This file belongs to “${variants.join("” and “")}”.`;
  if (idle) return "Nothing on show uses this script. Choose it under Knobs.";
  return onDisk(path) && isOwn(path) ? "Edited here. The file on disk is unchanged." : "";
}

watch(["draft", "form", "problems"], () => {
  const path = openPath();
  const paths = Object.keys(files()).sort();
  const faulty = paths.filter((each) => mistakesIn(each).length > 0);
  const tabs = () => [null, ...paths].map((each) => tabOf(each, each === path, faulty.includes(each)));
  if (rebuild($("#panes"), [paths, path, faulty], tabs)) {
    $("#panes").scrollLeft = $("#panes [aria-selected=true]").offsetLeft - $("#panes").clientWidth / 3;
  }
  document.body.classList.toggle("editing", path !== null);
  if (path === null) return;
  const tab = state.form?.files?.[path] ?? {};
  rebuild($("#file-problems"), mistakesIn(path), () => mistakesIn(path).map(mistakeOf));
  $("#file-state").textContent = stateOf(path, tab);
  $("#help").hidden = !tab.script;
  $("#drop").textContent = onDisk(path) ? "Use the one on disk" : "Remove";
  $("#drop").hidden = !isOwn(path) || (!onDisk(path) && path === whole().study);
});

// When something else is edited, its own version of the open file takes that file's place.
let last = null; // form

watch(["form"], ({ form }) => {
  const knob = last?.editing !== form.editing && last?.files?.[openPath()]?.knob;
  last = form;
  const own = knob && Object.keys(form.files ?? {}).find((path) => form.files[path].knob === knob);
  if (own && own !== openPath()) work.amend({ file: own }, state.draft.title);
});

$("#save-file").addEventListener(
  "click",
  once(() => {
    const file = files()[openPath()];
    save(openPath().split("/").pop(), file.data ? fromBase64(file.data) : file.text);
  }),
);

$("#drop").addEventListener(
  "click",
  once(() => {
    work.drop(openPath());
    $("#panes [aria-selected=true]").focus();
  }),
);
