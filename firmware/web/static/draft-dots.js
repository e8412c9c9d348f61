// Marking dots, and the lines between them.

import { html, svg } from "./dom.js";
import { Draft, apart, lettering } from "./draft.js";
import { word } from "./link.js";

const TOOLS = ["tokenDot", "plainDot", "join", "rubOut"];
const RADIUS = 1.9;

export class DotsDraft extends Draft {
  #from = null;
  #count = html("p", { class: "note", role: "status" });

  /** `state` is that of an earlier draft of this lesson, if there was one. */
  start(state) {
    this.state = state ?? { tool: 0, dots: [], lines: [], cross: this.inside(this.view.size.map((length) => length / 2)) };
    this.tools.replaceChildren(
      html("p", {}, word("dotsHelp")),
      this.palette(TOOLS.map((tool) => word(tool))),
      html("p", { class: "row" }, html("button", { "data-key": "joinAll", onclick: () => this.#joinNeighbours() }, word("joinAll"))),
      this.#count,
      this.keysHelp("dotsKeys"),
    );
    this.canvas.onclick = (event) => {
      if (event.target === this.canvas) this.#add(this.pointOf(event));
    };
    this.draw();
  }

  withOrder(act) {
    act({ dots: this.state.dots, lines: this.state.lines });
  }

  get #tool() {
    return TOOLS[this.state.tool];
  }

  /** Two dots are neighbours if no other is nearer to both. */
  #joinNeighbours() {
    const { dots } = this.state;
    const parts = (a, b) => dots.some((other) => Math.max(apart(other, a), apart(other, b)) < 0.9 * apart(a, b));
    this.state.lines = dots.flatMap((a, i) => dots.flatMap((b, j) => (i < j && !parts(a, b) ? [[i, j]] : [])));
    this.draw();
  }

  #add(point) {
    if (!this.#tool.endsWith("Dot")) return;
    this.state.dots.push([...point, this.#tool === "tokenDot"]);
    this.draw();
  }

  #tap(index) {
    const [{ state }, tool, from] = [this, this.#tool, this.#from];
    this.#from = tool === "join" && from === null ? index : null;
    if (tool === "rubOut") {
      state.dots.splice(index, 1);
      state.lines = state.lines.filter((line) => !line.includes(index)).map((line) => line.map((n) => n - (n > index)));
      this.canvas.dispatchEvent(new Event("renumbered"));
    } else if (tool !== "join") {
      state.dots[index][2] = tool === "tokenDot";
    } else if (from !== null && from !== index) {
      const others = state.lines.filter((line) => !(line.includes(from) && line.includes(index)));
      state.lines = others.length < state.lines.length ? others : [...others, [from, index]];
    }
    this.draw();
  }

  #dot([x, y, token], index) {
    const { unit } = this;
    const element = svg(
      "g",
      { class: `dot${token ? " token" : ""}${index === this.#from ? " from" : ""}`, transform: `translate(${x} ${y})` },
      svg("circle", { r: RADIUS * unit }),
      lettering(String(index + 1), [0, 0], 2.5 * unit),
    );
    return { element, point: [x, y], label: `${word(token ? "tokenDot" : "plainDot")} ${index + 1}`, act: () => this.#tap(index) };
  }

  #tapCross() {
    const { state, unit } = this;
    const under = state.dots.findLastIndex((dot) => apart(dot, state.cross) <= RADIUS * unit);
    if (under < 0) this.#add(state.cross);
    else this.#tap(under);
  }

  draw() {
    const { dots, lines } = this.state;
    const line = ([a, b]) => svg("line", { x1: dots[a][0], y1: dots[a][1], x2: dots[b][0], y2: dots[b][1] });
    this.show([...lines.map(line), ...this.tappable(dots.map((dot, index) => this.#dot(dot, index))), this.cross(() => this.#tapCross())]);
    const count = word("dotCount", { tokens: dots.filter((each) => each[2]).length, lines: lines.length });
    if (this.#count.textContent !== count) this.#count.textContent = count;
  }
}
