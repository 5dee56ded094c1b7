// Keeps the address bar and the tab's history in step with the work.

import { isKnob, state } from "./state.js";

const longestAddress = 30_000;
const words = new Set(
  `run systems tab trials other_trials seed sweep values sweep2 values2 trace under pick trial by stage
  odds chart first file example tune editing`.split(/\s+/),
);
let rewriting = null;

// typedAddress returns the page's query, without whatever other sites add to a link.
export function typedAddress() {
  const isOurs = ([key]) => words.has(key) || isKnob(key) || key.includes(":");
  return new URLSearchParams([...new URLSearchParams(location.search)].filter(isOurs)).toString();
}

// rewrite brings the current entry up to date. Work that needs files of its own has no address,
// since that would pass for a link to it.
export function rewrite() {
  clearTimeout(rewriting);
  const { id, line, files, address } = state.draft;
  const isWhole = Object.keys(files).length === 0 && address.length <= longestAddress;
  const search = isWhole ? address.replace(/%2F|%2C|%3A/g, decodeURIComponent) : "";
  const entry = { id, line, address, search };
  const stale = JSON.stringify(entry) !== JSON.stringify(history.state) || location.hash;
  rewriting = stale ? setTimeout(rewrite, 150) : null;
  if (stale) history.replaceState(entry, "", location.pathname + (search && `?${search}`));
}

// rewriteSoon is for a slider, which would pass a browser's limit on how often an address may change.
export function rewriteSoon() {
  if (rewriting === null || state.draft.id !== history.state?.id) rewrite();
}

// step begins an entry, so that Back returns to the work as it is now.
export function step() {
  rewrite();
  history.pushState(history.state, "", location.href);
}
