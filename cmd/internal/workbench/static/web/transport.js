// How the page reaches the program: here, in a Web Worker. Under serve, a file of this
// name with the same exports speaks HTTP.

import * as crew from "./crew.js";
import { Thread } from "./thread.js";

// manual is the address of the manual's folder.
export const manual = "manual/";

// One thread answers every request, so that it keeps the systems that have been played.
const thread = new Thread(crew);

// ask yields each frame of the answer to a request. Aborting the signal cancels the
// run, and throws. So does a failure of the transport, with words for the user.
export async function* ask(request, signal) {
  signal?.throwIfAborted();
  const heard = []; // lines, and last an error or null
  let wake = () => {};
  const cancel = thread.ask(JSON.stringify(request), (news) => {
    heard.push(news);
    wake();
  });
  const abort = () => {
    cancel();
    wake();
  };
  signal?.addEventListener("abort", abort);
  try {
    for (;;) {
      if (heard.length === 0 && !signal?.aborted) {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
      signal?.throwIfAborted();
      const news = heard.shift();
      if (news === null) return;
      if (news instanceof Error) throw news;
      yield JSON.parse(news);
    }
  } finally {
    signal?.removeEventListener("abort", abort);
    cancel();
  }
}

// served yields the work that the page starts from. A static site has none of its own.
export async function* served() {
  yield { home: "", work: { study: "", files: {}, address: "" } };
}
