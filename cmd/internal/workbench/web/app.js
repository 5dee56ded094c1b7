// Starts the page. Imports point one way: views use tasks, runs and work, those use the shelf
// and the transport, and all read the one state. The views watch it in the order of this list.

import "./frame.js";
import "./setup.js";
import "./variants.js";
import "./fields.js";
import "./knobs.js";
import "./panes.js";
import "./editor.js";
import "./grid.js";
import "./results.js";
import "./start.js";
import "./problems.js";

import { changedOnDisk, files, state, update } from "./state.js";
import { served } from "./transport.js";
import * as work from "./work.js";

// A gesture is the typing in one box. It ends on leaving the box, or on typing over all of it.
addEventListener("focusout", work.endGesture);
addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("input") && work.endGesture());
addEventListener("beforeinput", ({ target }) => {
  if (target.value && target.selectionEnd - target.selectionStart === target.value.length) work.endGesture();
});

for await (const latest of served()) {
  if (state.draft) {
    update({ toast: { text: "Reloaded from disk" } });
    work.serve(latest);
  } else {
    await work.begin(latest);
  }
  const file = Object.keys(files()).find(changedOnDisk);
  if (file) {
    const text = `${file} has changed on disk, but the page uses the version that you edited here.`;
    update({ notice: { text, label: "Show me", act: () => work.change({ file }, { look: true }) } });
  }
}
