// Marking a photograph of the empty board: a grid by its corners, or dots and the lines between them.

import { html, svg } from "./dom.js";
import { send, word } from "./link.js";

const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** From the unit square to four corners, in perspective. */
function projection([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const det = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1e-9;
  const g = (sx * (y3 - y2) - (x3 - x2) * sy) / det;
  const h = ((x1 - x2) * sy - sx * (y1 - y2)) / det;
  return (u, v) => {
    const w = g * u + h * v + 1 || 1e-9;
    return [(x0 + (x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v) / w, (y0 + (y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v) / w];
  };
}

class Draft {
  /** `canvas` is an SVG in the photograph's pixels, and `tools` an element beside it. */
  constructor(canvas, tools, view) {
    Object.assign(this, { canvas, tools, view, unit: view.size[0] / 100 });
  }

  pointOf({ clientX, clientY }) {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const scale = this.view.size[0] / width;
    return [clientX - left, clientY - top].map((n, axis) => Math.round(Math.max(0, Math.min(n * scale, this.view.size[axis] - 1))));
  }

  /** One of these is chosen at a time. */
  palette(choices) {
    const buttons = choices.map(([tool, label]) => {
      const choose = () => {
        this.tool = tool;
        for (const each of buttons) each.setAttribute("aria-pressed", each === button);
      };
      const button = html("button", { onclick: choose }, label);
      return button;
    });
    buttons[0].click();
    return html("p", { class: "row" }, ...buttons);
  }

  /** A child of the canvas that works by Enter as by a tap. */
  tappable(element, label, act) {
    element.addEventListener("click", act);
    element.addEventListener("keydown", (event) => event.key === "Enter" && act(event));
    for (const [name, value] of Object.entries({ role: "button", tabindex: 0, "aria-label": label })) element.setAttribute(name, value);
    return element;
  }

  show(children) {
    const focused = [...this.canvas.children].indexOf(document.activeElement);
    this.canvas.replaceChildren(...children);
    this.canvas.children[focused]?.focus({ preventScroll: true });
  }
}

export class GridDraft extends Draft {
  constructor(...given) {
    super(...given);
    const cards = this.view.cards.map(mean);
    const centre = mean(cards);
    const angle = ([x, y]) => Math.atan2(y - centre[1], x - centre[0]);
    this.corners = cards.sort((a, b) => angle(a) - angle(b)).map((card) => card.map((n, i) => Math.round(n + (centre[i] - n) * 0.12)));
    // A board is mostly taller than it is wide, so its top is a short side.
    if (apart(this.corners[0], this.corners[1]) > apart(this.corners[1], this.corners[2])) this.#turn();
    this.marks = [];
    const sizes = Object.entries({ columns: 8, rows: 12 }).map(([name, value]) =>
      html("input", { type: "number", name, value, min: 1, max: 99, onchange: () => resize() }),
    );
    const resize = () => send("blank", { game: this.view.game, ...Object.fromEntries(sizes.map((i) => [i.name, Number(i.value)])) });
    this.tools.replaceChildren(
      html("p", {}, word("gridHelp")),
      html(
        "p",
        { class: "row" },
        ...sizes.map((input) => html("label", { class: "field" }, word(input.name), input)),
        html("button", { onclick: () => this.draw(this.#turn()) }, word("turnGrid")),
      ),
      html("p", {}, word("marksHelp")),
      this.palette(this.view.palette.map((mark) => [mark, mark[1]])),
    );
    resize();
  }

  get order() {
    return { corners: this.corners, marks: this.marks };
  }

  #turn() {
    this.corners.push(this.corners.shift());
  }

  #mark(line, column) {
    const [text, , numbered] = this.tool;
    if (text === "=") {
      this.marks = this.marks.map((row, n) => row.map((mark) => (n === line ? "=" : mark === "=" ? "." : mark)));
    } else {
      this.marks[line][column] = ".";
      let number = 1;
      while (this.marks.flat().includes(text + number)) number++;
      this.marks[line][column] = numbered ? text + number : text;
    }
    this.draw();
  }

  #cell(at, mark, line, column) {
    const [across, down] = [this.marks[0].length, this.marks.length];
    const points = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([x, y]) => at((column + x) / across, (line + y) / down));
    const [x, y] = mean(points);
    const size = Math.min(apart(points[0], points[1]), apart(points[1], points[2])) / (mark.length > 2 ? 3.6 : 2);
    const name = String.fromCharCode(97 + column) + (down - line);
    const text = mark !== "." && svg("text", { x, y: y + size / 3, "font-size": size, "stroke-width": size / 4 }, mark);
    const cell = svg("g", { class: "cell", "data-cell": name }, svg("polygon", { points: points.join(" ") }), text);
    return this.tappable(cell, `${name} ${mark}`, () => this.#mark(line, column));
  }

  #handle(index) {
    const [x, y] = this.corners[index];
    const { unit, canvas } = this;
    const moveTo = (point) => this.draw((this.corners[index] = point));
    return svg(
      "g",
      {
        class: "handle",
        transform: `translate(${x} ${y})`,
        tabindex: 0,
        role: "button",
        "aria-label": word(`corner${index}`),
        onpointerdown: (event) => {
          // The corner keeps its distance from the finger, which would otherwise hide it.
          const from = this.pointOf(event);
          canvas.setPointerCapture(event.pointerId);
          canvas.onpointermove = (moved) => moveTo(this.pointOf(moved).map((n, i) => n + [x, y][i] - from[i]));
          canvas.onlostpointercapture = () => (canvas.onpointermove = null);
        },
        onkeydown: (event) => {
          if (!(event.key in STEPS)) return;
          event.preventDefault();
          moveTo([x, y].map((n, i) => n + STEPS[event.key][i] * (event.shiftKey ? 20 : 2)));
        },
      },
      svg("circle", { r: Math.min(3.4 * unit, (0.55 * apart(this.corners[0], this.corners[1])) / (this.marks[0]?.length ?? 1)) }),
      svg("path", { d: `M${-unit} 0H${unit}M0 ${-unit}V${unit}` }),
    );
  }

  draw() {
    const at = projection(this.corners);
    const [[x, y], [toX, toY]] = [at(0.5, -0.02), at(1, -0.02)];
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    this.show([
      ...this.marks.flatMap((row, line) => row.map((mark, column) => this.#cell(at, mark, line, column))),
      svg("text", { transform, "font-size": 3 * this.unit, "stroke-width": this.unit * 0.7 }, word("top")),
      ...this.corners.map((_, index) => this.#handle(index)),
    ]);
  }
}

export class DotsDraft extends Draft {
  constructor(...given) {
    super(...given);
    Object.assign(this, { dots: [], lines: [], from: null, count: html("p", { class: "note", role: "status" }) });
    this.tools.replaceChildren(
      html("p", {}, word("dotsHelp")),
      this.palette(["tokenDot", "plainDot", "join", "rubOut"].map((tool) => [tool, word(tool)])),
      html("p", { class: "row" }, html("button", { onclick: () => this.#joinNeighbours() }, word("joinAll"))),
      this.count,
    );
    this.canvas.onclick = (event) => {
      if (event.target !== this.canvas || !this.tool.endsWith("Dot")) return;
      this.dots.push([...this.pointOf(event), this.tool === "tokenDot"]);
      this.draw();
    };
    this.draw();
  }

  get order() {
    return { dots: this.dots, lines: this.lines };
  }

  /** Two dots are neighbours if no other is nearer to both. */
  #joinNeighbours() {
    const { dots } = this;
    const parts = (a, b) => dots.some((other) => Math.max(apart(other, a), apart(other, b)) < 0.9 * apart(a, b));
    this.lines = dots.flatMap((a, i) => dots.flatMap((b, j) => (i < j && !parts(a, b) ? [[i, j]] : [])));
    this.draw();
  }

  #tap(index) {
    const { tool, from } = this;
    this.from = tool === "join" && from === null ? index : null;
    if (tool === "rubOut") {
      this.dots.splice(index, 1);
      this.lines = this.lines.filter((line) => !line.includes(index)).map((line) => line.map((n) => n - (n > index)));
    } else if (tool !== "join") {
      this.dots[index][2] = tool === "tokenDot";
    } else if (from !== null && from !== index) {
      const others = this.lines.filter((line) => !(line.includes(from) && line.includes(index)));
      this.lines = others.length < this.lines.length ? others : [...others, [from, index]];
    }
    this.draw();
  }

  draw() {
    const { dots, unit } = this;
    const line = ([a, b]) => svg("line", { x1: dots[a][0], y1: dots[a][1], x2: dots[b][0], y2: dots[b][1] });
    const dot = ([x, y, token], index) => {
      const at = { class: index === this.from ? "dot from" : "dot", transform: `translate(${x} ${y})` };
      const mark = svg("g", at, svg("circle", { r: 1.9 * unit }), token && svg("circle", { class: "token", r: unit }));
      return this.tappable(mark, `${word(token ? "tokenDot" : "plainDot")} ${index + 1}`, () => this.#tap(index));
    };
    this.show([...this.lines.map(line), ...dots.map(dot)]);
    this.count.textContent = word("dotCount", { tokens: dots.filter((each) => each[2]).length, lines: this.lines.length });
  }
}
