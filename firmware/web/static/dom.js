// Making elements. Text only ever goes in as text.

import { latest } from "./link.js";

export const $ = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** The language is in the address only so that the browser does not show another edition from its cache. */
export const art = (game, name) => `/art/${encodeURIComponent(game)}/${encodeURIComponent(name)}.svg?${latest.hello.language}`;

const drawn = new WeakMap();

/** Fill an element afresh if `data` has changed. The focus stays on the child with the same `data-key`. */
export function redraw(element, data, children) {
  const text = JSON.stringify([document.documentElement.lang, data]);
  if (drawn.get(element) === text) return false;
  drawn.set(element, text);
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children().filter(Boolean));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
  return true;
}

export const isOn = (button) => button.getAttribute("aria-pressed") === "true";

export function toggles(button, changed) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isOn(button));
    changed(isOn(button));
  });
}
