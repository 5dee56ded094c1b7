// Shows the ways to begin: an example, a new script, files from the disk, earlier work. And
// the link that lets someone else begin from here.

import { $, h, once, rebuild } from "./dom.js";
import { showEarlier } from "./earlier.js";
import { pack } from "./link.js";
import { files, state, update, watch, whole } from "./state.js";
import * as tasks from "./tasks.js";
import { optionsOf } from "./widgets.js";
import { restart } from "./work.js";

const longestInChat = 2000; // characters of a message in Discord
const dialog = $("#starts");
const close = () => dialog.close();

// The dialog closes at once, so whatever a step has to say is a notice on the page.
function begin(step) {
  close();
  return step();
}

function cardOf({ value, label, about }) {
  const onclick = once(() => begin(() => tasks.openExample(value)));
  return h("button", { class: "card", title: about, value, onclick }, h("b", {}, label), h("span", {}, about));
}

watch(["form"], ({ form: { menu } }) => {
  for (const place of ["#examples", "#welcome-examples"])
    rebuild($(place), menu.examples, () => menu.examples.map(cardOf));
  rebuild($("#script-from"), menu.scripts, () => optionsOf(menu.scripts));
  $("#open").accept = menu.opens;
});

watch(["draft"], () => {
  $("#welcome").hidden = Object.keys(files()).length > 0 || state.draft.address !== "";
});

function showDialog(focus) {
  dialog.classList.toggle("scripting", focus === "#script-from");
  showEarlier(close);
  dialog.showModal();
  $(focus)?.focus();
}

$("#start").addEventListener("click", () => showDialog("#examples button"));
$("#new-script").addEventListener("click", () => showDialog("#script-from"));
$("#afresh").addEventListener("click", () => begin(restart));

$("#script-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await begin(() => tasks.addScript($("#script-from").value, $("#script-name").value)))) return;
  $("#script-name").value = "";
  update({ folded: false });
  $("#text").focus({ preventScroll: true });
});

$("#open").addEventListener("change", async ({ target }) => {
  await begin(() => tasks.openFiles([...target.files]));
  target.value = "";
});

addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (event.dataTransfer.files.length === 0) return;
  event.preventDefault();
  const chosen = [...event.dataTransfer.files];
  begin(() => tasks.openFiles(chosen));
});

$("#share").addEventListener("click", async () => {
  const link = await pack(whole());
  $("#link").value = link;
  $("#link-long").hidden = link.length <= longestInChat;
  $("#link-length").textContent = link.length.toLocaleString("en");
  $("#link-local").hidden = !/^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  $("#sharing").showModal();
  $("#link").select();
});

$("#copy").addEventListener("click", () => {
  $("#link").select();
  if (!document.execCommand("copy")) return;
  $("#sharing").close();
  update({ toast: { text: "The link is copied" } });
});

for (const each of [dialog, $("#sharing")]) {
  each.addEventListener("click", ({ target }) => (target === each || target.matches(".close")) && each.close());
}
