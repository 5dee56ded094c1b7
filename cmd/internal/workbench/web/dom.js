// The few DOM idioms that every view uses.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

// h makes an element. Children that are strings stay text; false ones are left out.
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

// once makes a handler ignore the second half of a double click.
export const once = (act) => (event) => event.detail > 1 || act(event);

export const isVisible = (element) => element.getClientRects().length > 0;

// typing holds the attributes of a box for code.
export const typing = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

// fill gives an input a value without moving the caret of one that has it already.
export function fill(input, value) {
  if (input.value !== value) input.value = value;
}

// unfold opens every fold around an element.
export function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// A control that is rebuilt under the hand has not been left, so nothing hears that it was.
let rebuilding = false;
for (const type of ["focusout", "change"]) {
  addEventListener(type, (event) => rebuilding && event.stopImmediatePropagation(), true);
}

// rebuild fills an element afresh if what it describes has changed. The keyboard stays
// on the control of the same id.
export function rebuild(element, description, children) {
  const text = JSON.stringify(description ?? null);
  if (element.built === text) return false;
  element.built = text;
  const { id, selectionStart, selectionEnd } = $(":focus", element) ?? {};
  const nodes = children().flat().filter(Boolean);
  rebuilding = true;
  element.replaceChildren(...nodes);
  rebuilding = false;
  const focused = id && document.getElementById(id);
  if (focused) focused.focus({ preventScroll: true });
  if (focused && typeof selectionStart === "number") focused.setSelectionRange?.(selectionStart, selectionEnd);
  return true;
}

export const fromBase64 = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
