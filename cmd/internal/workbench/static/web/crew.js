// The threads that play trials for the one that answers the page. They share no memory, so the
// site needs no special headers from its host.

import { Thread } from "./thread.js";

// Each takes about 100 MB, which a phone has less of.
const most = matchMedia("(pointer: coarse)").matches ? 3 : 16;
const cores = Math.min(navigator.hardwareConcurrency, most);
const deepest = 2; // a helper holds its next piece, so that it never waits for the page

const helpers = [];
let waiting = []; // {request, hear, cancel}

export const size = cores > 1 ? cores : 0;

// gather starts the first helpers before they are needed.
export function gather() {
  while (helpers.length < Math.min(size, 2)) helpers.push(new Thread());
}

// ask is that of a Thread, with whichever helper is first free.
export function ask(request, hear) {
  const piece = { request, hear };
  piece.cancel = () => {
    waiting = waiting.filter((each) => each !== piece);
    hear(null);
  };
  waiting.push(piece);
  deal();
  return () => piece.cancel();
}

function deal() {
  while (waiting.length > 0) {
    if (helpers.length < size && helpers.every((each) => each.load > 0)) helpers.push(new Thread());
    const helper = helpers.reduce((a, b) => (b.load < a.load ? b : a));
    if (helper.load >= deepest) return;
    const piece = waiting.shift();
    piece.cancel = helper.ask(piece.request, (news) => {
      piece.hear(news);
      if (typeof news !== "string") deal();
    });
  }
}
