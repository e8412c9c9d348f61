// Marking a photograph of the empty board: what a grid and dots have in common.

import { html, svg } from "./dom.js";
import { word } from "./link.js";

export const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_PX = 2;
const STRIDE_PX = 20;
const DIGITS = [..."1234567890"];

const plain = (event) => !(event.altKey || event.ctrlKey || event.metaKey);
const arrowOf = (event) => (plain(event) ? ARROWS[event.key] : undefined);
const isTap = ({ key }) => key === "Enter" || key === " ";

/** Text with an outline, so that it shows on any art. */
export const lettering = (text, [x, y], size) =>
  svg("text", { x, y: y + size / 3, "font-size": size, "stroke-width": size / 4, "aria-hidden": true }, text);

/** The index of the point that comes next in this direction, or -1. */
function nextAlong(points, from, [dx, dy]) {
  const costs = points.map(([x, y]) => {
    const [ahead, aside] = [(x - from[0]) * dx + (y - from[1]) * dy, Math.abs((x - from[0]) * dy - (y - from[1]) * dx)];
    return ahead > aside / 2 ? ahead + 2 * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : -1;
}

export class Draft {
  #buttons = [];
  #current = 0;

  /**
   * `canvas` is an SVG in the photograph's pixels, and `tools` an element beside it.
   * `changed` is called whenever `state`, which is plain data, may have changed.
   */
  constructor(canvas, tools, view, changed) {
    Object.assign(this, { canvas, tools, view, changed, unit: view.size[0] / 100 });
    canvas.onclick = canvas.onpointerdown = null;
    this.zoom();
    canvas.onkeydown = (event) => {
      if (plain(event)) this.#buttons[DIGITS.indexOf(event.key)]?.click();
    };
  }

  /** Enlarge the picture and its marks by a CSS transform. With none, all of it shows. */
  zoom(transform) {
    this.canvas.parentElement.style.setProperty("--draft-zoom", transform || "none");
  }

  inside(point) {
    return point.map((n, axis) => Math.round(Math.max(0, Math.min(n, this.view.size[axis] - 1))));
  }

  pointOf({ clientX, clientY }) {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    return this.inside([clientX - left, clientY - top].map((n) => (n * this.view.size[0]) / width));
  }

  /** Where an arrow key takes this point. Any other key gives nothing. */
  nudged(point, event) {
    const arrow = arrowOf(event);
    if (!arrow) return null;
    event.preventDefault();
    return this.inside(point.map((n, axis) => n + arrow[axis] * (event.shiftKey ? STRIDE_PX : STEP_PX)));
  }

  /** The palette of tools. One is chosen at a time, and its index is `state.tool`. */
  palette(labels) {
    const choose = (tool) => {
      this.state.tool = tool;
      this.#buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === tool));
      this.changed();
    };
    const button = (label, index) => {
      const key = DIGITS[index];
      const at = { "data-key": `tool ${index}`, "aria-pressed": index === this.state.tool, onclick: () => choose(index) };
      return html("button", at, key && html("kbd", { "aria-hidden": true }, key), label);
    };
    this.#buttons = labels.map(button);
    return html("p", { class: "row" }, ...this.#buttons);
  }

  keysHelp(name) {
    return html("p", { class: "note keys" }, word(name));
  }

  /** The keyboard's pointer, which lies at `state.cross`. */
  cross(tap) {
    const { state, unit } = this;
    const onkeydown = (event) => {
      const point = this.nudged(state.cross, event);
      if (point) {
        state.cross = point;
        this.draw();
      } else if (isTap(event)) {
        event.preventDefault();
        if (!event.repeat) tap();
      }
    };
    const at = { class: "cross", transform: `translate(${state.cross.join(" ")})`, "data-key": "cross", onkeydown };
    const arms = { d: `M${-3 * unit} 0H${3 * unit}M0 ${-3 * unit}V${3 * unit}` };
    return svg("g", { ...at, tabindex: 0, role: "button", "aria-label": word("cross") }, svg("path", arms), svg("path", arms));
  }

  /** Places that can be tapped, each `{ element, point, label, act }`. They are one tab stop, with arrows within. */
  tappable(places) {
    const points = places.map(({ point }) => point);
    const stopAt = (index) => {
      this.#current = index;
      places.forEach(({ element }, each) => element.setAttribute("tabindex", each === index ? 0 : -1));
    };
    places.forEach(({ element, point, label, act }, index) => {
      element.setAttribute("role", "button");
      element.setAttribute("aria-label", label);
      element.dataset.key = "place";
      element.addEventListener("click", () => {
        stopAt(index);
        act();
      });
      element.addEventListener("keydown", (event) => {
        const arrow = arrowOf(event);
        if (!arrow && !isTap(event)) return;
        event.preventDefault();
        const next = arrow ? nextAlong(points, point, arrow) : index;
        if (next >= 0) stopAt(next);
        if (arrow) places[next]?.element.focus();
        else if (!event.repeat) act();
      });
    });
    stopAt(Math.max(0, Math.min(this.#current, places.length - 1)));
    return places.map(({ element }) => element);
  }

  /** The focus stays on the tab stop with the same `data-key`, or else goes to the last. */
  show(children) {
    const key = this.canvas.contains(document.activeElement) && document.activeElement.dataset.key;
    this.canvas.replaceChildren(...children);
    const stops = [...this.canvas.querySelectorAll('[tabindex="0"]')];
    if (key) (stops.find((stop) => stop.dataset.key === key) ?? stops.at(-1))?.focus({ preventScroll: true });
    this.changed();
  }
}
