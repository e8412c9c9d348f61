// Marking a grid: its size, its corners and its special squares.

import { html, svg } from "./dom.js";
import { Draft, apart, lettering, mean } from "./draft.js";
import { WATER, marksOf, tap, unmarked } from "./draft-marks.js";
import { send, word } from "./link.js";

const letter = (column) => String.fromCharCode(97 + column);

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

const turned = ([first, ...others]) => [...others, first];

function cornersWithin(markers) {
  const cards = markers.map(mean);
  const centre = mean(cards);
  const angle = ([x, y]) => Math.atan2(y - centre[1], x - centre[0]);
  const corners = cards.sort((a, b) => angle(a) - angle(b)).map((card) => card.map((n, i) => Math.round(n + (centre[i] - n) * 0.12)));
  // A board is mostly taller than it is wide, so its top is a short side.
  return apart(corners[0], corners[1]) > apart(corners[1], corners[2]) ? turned(corners) : corners;
}

export class GridDraft extends Draft {
  #blank = [];
  #whenSized = null;

  /** `state` is that of an earlier draft of this lesson, if there was one. */
  start(state) {
    this.state = state ?? { tool: 0, size: { columns: 8, rows: 12 }, corners: cornersWithin(this.view.cards), made: unmarked() };
    const refusal = html("p", { class: "warning", role: "alert" });
    const turn = () => {
      this.state.corners = turned(this.state.corners);
      this.draw();
    };
    this.tools.replaceChildren(
      html("p", {}, word("gridHelp")),
      html(
        "p",
        { class: "row" },
        ...Object.keys(this.state.size).map((name) => this.#field(name, refusal)),
        html("button", { "data-key": "turn", onclick: turn }, word("turnGrid")),
      ),
      refusal,
      html("p", {}, word("marksHelp")),
      this.palette(this.view.palette.map(([, label]) => label)),
      this.keysHelp("gridKeys"),
    );
    this.draw();
    this.askForBlank();
  }

  /** `act` gets the order, once the grid has the size that was typed. */
  withOrder(act) {
    this.#whenSized = () => act({ corners: this.state.corners, marks: marksOf(this.state.made, this.#blank) });
    if (this.#fits(this.#blank)) this.takeBlank(this.#blank);
  }

  askForBlank() {
    if (!this.#fits(this.#blank)) send("blank", { game: this.view.game, ...this.state.size });
  }

  takeBlank(blank) {
    if (!this.#fits(blank)) return;
    const waiting = this.#whenSized;
    [this.#blank, this.#whenSized] = [blank, null];
    this.draw();
    waiting?.();
  }

  #fits(blank) {
    return blank.length === this.state.size.rows && blank[0].length === this.state.size.columns;
  }

  #field(name, refusal) {
    const { size } = this.state;
    const { limits } = this.view;
    const [min, max] = limits[name];
    const resize = ({ target }) => {
      const count = Number(target.value);
      const allowed = Number.isInteger(count) && min <= count && count <= max;
      refusal.textContent = allowed ? "" : word("sizeLimits", [...limits.columns, ...limits.rows]);
      if (allowed) size[name] = count;
      target.value = size[name];
      this.changed();
      this.askForBlank();
    };
    const input = html("input", { type: "number", name, "data-key": name, value: size[name], min, max, onchange: resize });
    return html("label", { class: "field" }, word(name), input);
  }

  #cell(at, mark, line, column) {
    const points = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([x, y]) => at(column + x, line + y));
    const [point, side] = [mean(points), Math.min(apart(points[0], points[1]), apart(points[1], points[2]))];
    const { palette } = this.view;
    const number = mark.match(/\d*$/)[0];
    const [, label, , short, colour] = palette.find(([text]) => text + number === mark);
    const shown = short + number;
    const name = letter(column) + (this.#blank.length - line);
    const element = svg(
      "g",
      { class: "cell", "data-cell": name, "data-mark": mark },
      svg("polygon", { points: points.join(" ") }),
      colour && svg("circle", { cx: point[0], cy: point[1], r: 0.38 * side, fill: colour }),
      mark !== WATER && lettering(shown, point, side * Math.min(0.5, 1.8 / shown.length)),
    );
    const act = () => {
      tap(this.state.made, this.#blank, line, column, palette[this.state.tool]);
      this.draw();
    };
    return { element, point, label: `${name}: ${label} ${number}`.trim(), act };
  }

  /** The columns' letters, the rows' numbers, and which side is the top. */
  #margins(at, columns, rows) {
    const size = Math.min(3 * this.unit, 0.6 * apart(at(0, 0), at(0, 1)));
    const [[x, y], [toX, toY]] = [at(columns / 2, -0.02 * rows), at(columns, -0.02 * rows)];
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    return svg(
      "g",
      { class: "margins" },
      ...Array.from({ length: columns }, (_, column) => lettering(letter(column), at(column + 0.5, rows + 0.45), size)),
      ...Array.from({ length: rows }, (_, line) => lettering(String(rows - line), at(-0.45, line + 0.5), size)),
      svg("text", { transform, "font-size": 3 * this.unit, "stroke-width": this.unit * 0.7 }, word("top")),
    );
  }

  #handle(index) {
    const { unit, canvas } = this;
    const { corners, size } = this.state;
    const [x, y] = corners[index];
    const moveTo = (point) => {
      corners[index] = this.inside(point);
      this.draw();
    };
    return svg(
      "g",
      {
        class: "handle",
        transform: `translate(${x} ${y})`,
        tabindex: 0,
        role: "button",
        "data-key": `corner ${index}`,
        "aria-label": word(`corner${index}`),
        onpointerdown: (event) => {
          // The corner keeps its distance from the finger, which would otherwise hide it.
          const from = this.pointOf(event);
          canvas.setPointerCapture(event.pointerId);
          canvas.onpointermove = (moved) => moveTo(this.pointOf(moved).map((n, i) => n + [x, y][i] - from[i]));
          canvas.onlostpointercapture = () => (canvas.onpointermove = null);
        },
        onkeydown: (event) => {
          const point = this.nudged([x, y], event);
          if (point) moveTo(point);
        },
      },
      svg("circle", { r: Math.min(3.4 * unit, (0.55 * apart(corners[0], corners[1])) / size.columns) }),
      svg("path", { d: `M${-unit} 0H${unit}M0 ${-unit}V${unit}` }),
    );
  }

  draw() {
    const { corners, made } = this.state;
    const marks = marksOf(made, this.#blank);
    if (marks.length === 0) return this.show([]);
    const [columns, rows, within] = [marks[0].length, marks.length, projection(corners)];
    const at = (across, down) => within(across / columns, down / rows);
    this.show([
      ...this.tappable(marks.flatMap((row, line) => row.map((mark, column) => this.#cell(at, mark, line, column)))),
      this.#margins(at, columns, rows),
      ...corners.map((_, index) => this.#handle(index)),
    ]);
  }
}
