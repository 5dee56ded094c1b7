// Shows what surrounds the work: the state of the run, messages, and the menu of downloads.

import { $, $$, h, once } from "./dom.js";
import { isOwn, state, update, watch } from "./state.js";
import { download } from "./tasks.js";
import { manual } from "./transport.js";

watch(["status"], ({ status }) => {
  document.body.dataset.state = status.stage;
  $("#status").textContent = status.text;
});

watch(["progress", "steps", "unsaved"], () => {
  $("#progress").value = state.progress;
  $("#unsaved").hidden = !state.unsaved;
  document.body.classList.toggle("opening", state.steps > 0);
});

watch(["notice"], ({ notice }) => {
  if (!notice) return $("#notice").replaceChildren();
  $("#notice").replaceChildren(
    h("p", {}, notice.text),
    h("span", {}, notice.act && h("button", { class: "button", onclick: () => notice.act() }, notice.label)),
    h("button", { class: "close", "aria-label": "Dismiss", onclick: () => update({ notice: null }) }, "×"),
  );
});

let passing;

watch(["toast"], ({ toast }) => {
  clearTimeout(passing);
  $("#toast").hidden = !toast;
  $("#toast span").textContent = toast?.text ?? "";
  $("#cancel").hidden = !toast?.cancel;
  if (toast && !toast.cancel) passing = setTimeout(update, 2500 + 40 * toast.text.length, { toast: null });
});

$("#cancel").addEventListener("click", () => state.toast.cancel());

// A study file by itself gives the page's numbers only if the files that it names are on disk as they are here.
watch(["form", "draft"], () => {
  const needsFiles = Object.keys(state.draft.files).some((path) => isOwn(path) && !/\.ya?ml$/i.test(path));
  $("[data-download=study]").hidden = needsFiles;
  $("#work-command").hidden = !needsFiles;
  for (const place of $$(".command")) place.textContent = state.form?.command;
});

function showDownloads(open) {
  $("#downloads").hidden = !open;
  $("#download").setAttribute("aria-expanded", open);
}

addEventListener("click", ({ target }) => showDownloads(target === $("#download") && $("#downloads").hidden));
addEventListener("keydown", ({ key }) => key === "Escape" && showDownloads(false));
for (const button of $$("[data-download]"))
  button.addEventListener(
    "click",
    once(() => download(button.dataset.download)),
  );

for (const link of $$("[data-manual]")) {
  link.hidden = !manual;
  if (manual) link.href = `${manual}${link.dataset.manual}.html`;
}

$("#skip").addEventListener("click", () => $("#panel").focus());
