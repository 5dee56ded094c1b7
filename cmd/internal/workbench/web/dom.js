// The few DOM idioms that every module uses.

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

// fill gives an input a value without moving the caret of one that has it already.
export function fill(input, value) {
  if (input.value !== value) input.value = value;
}

let toastTimer;

// toast shows a passing message. One that lasts stays until the next.
export function toast(text, lasts = false) {
  clearTimeout(toastTimer);
  Object.assign($("#toast"), { textContent: text, hidden: !text });
  if (!lasts) toastTimer = setTimeout(toast, 2500 + 40 * text.length, "", true);
}
