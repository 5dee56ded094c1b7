// How the page reaches the program: here, over HTTP. The static site has a file of
// this name with the same exports, and shares all the rest of the page.

// manual is the address of the manual's folder. Here it is beside the program, and not on the page.
export const manual = null;

const pollEvery = 600; // ms
const gone = "The workbench has stopped. Start spellcurve serve again, and this page will carry on.";

// ask yields each frame of the answer to a request. Aborting the signal cancels the
// run, and throws. So does a failure of the transport, with words for the user.
export async function* ask(request, signal) {
  const failed = (error) => {
    throw signal?.aborted ? error : new Error(gone);
  };
  const response = await fetch("api/ask", { method: "POST", body: JSON.stringify(request), signal }).catch(failed);
  if (!response.ok) throw new Error((await response.text()).trim());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { done, value } = await reader.read().catch(failed);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines) {
      signal?.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

// served yields the work that the page starts from, as {home, work}, and again
// whenever its files are saved or the server comes back.
export async function* served() {
  for (let known = ""; ; await new Promise((resolve) => setTimeout(resolve, pollEvery))) {
    try {
      const response = await fetch(`api/served?known=${known}`);
      if (response.status === 204) continue;
      const latest = await response.json();
      known = latest.revision;
      yield latest;
    } catch {
      known = "";
    }
  }
}
