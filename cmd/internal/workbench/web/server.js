// Requests to the server. Each carries the page's address.

import * as address from "./address.js";
import { h, toast } from "./dom.js";

export const gone = "The workbench has stopped. Start spellcurve serve again, and this page will carry on.";

async function ask(path, signal) {
  const response = await fetch(`api/${path}?${address.text()}`, { signal }).catch((error) => {
    throw signal?.aborted ? error : new Error(gone);
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

export const form = async (signal) => (await ask("form", signal)).json();

// revision counts the saves of the served files. It is null if there is no answer.
export const revision = () => fetch("api/revision").then((response) => response.json()).catch(() => null);

// frames yields each line of a run as it arrives. Aborting the signal cancels the run.
export async function* frames(signal) {
  const reader = (await ask("draw", signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { done, value } = await reader.read();
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

export async function download(file, name = file.split("/").pop()) {
  toast(`Preparing ${name}…`, true);
  try {
    const href = URL.createObjectURL(await (await ask(`download/${file}`)).blob());
    h("a", { href, download: name }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
    toast(`Downloaded ${name}`);
  } catch (error) {
    toast(`No download: ${error.message}`);
  }
}
