// Marking a grid by its four corners.
import { html, svg } from "./dom.js";
import { Draft, apart, lettering, mean } from "./draft.js";
import { word } from "./link.js";

const FIRST_SHARE = 0.7;

/** The perspective map from the unit square to four corners. */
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

export const outline = (at, column, line) => [[0, 0], [1, 0], [1, 1], [0, 1]].map(([x, y]) => at(column + x, line + y));

/** The draft for a game whose boards all have the same squares, which are `view.cells`. */
export class CornersDraft extends Draft {
  /** `state` is that of an earlier draft of this lesson, if there was one. */
  start(state) {
    const { columns, rows } = this.sizeOfCells();
    this.state = state ?? { size: { columns, rows }, corners: this.firstCorners(columns, rows) };
    this.tools.replaceChildren(html("p", {}, word("cornersHelp")), html("p", { class: "row" }, this.turnButton()), this.keysHelp("cornersKeys"));
    this.draw();
  }

  withOrder(act) {
    act({ corners: this.state.corners });
  }

  sizeOfCells() {
    const cells = Object.values(this.view.cells).flat();
    const [columns, rows] = [0, 1].map((axis) => 1 + Math.max(...cells.map((cell) => cell[axis])));
    return { columns, rows };
  }

  /** The first corners: a grid in the middle of the picture, along its long side. */
  firstCorners(columns, rows) {
    const [width, height] = this.view.size;
    const sideways = rows > columns && width > height;
    const [across, down] = sideways ? [rows, columns] : [columns, rows];
    const half = (FIRST_SHARE / 2) * Math.min(width / across, height / down);
    const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => this.inside([width / 2 + x * across * half, height / 2 + y * down * half]));
    return sideways ? turned(corners) : corners;
  }

  turnButton() {
    const turn = () => {
      this.state.corners = turned(this.state.corners);
      this.draw();
    };
    return html("button", { "data-key": "turn", onclick: turn }, word("turnGrid"));
  }

  /** The map from a column and a line, counted from the top left, to a point in the picture. */
  locator(columns, rows) {
    const within = projection(this.state.corners);
    return (across, down) => within(across / columns, down / rows);
  }

  /** The label that says which side is the top. */
  topLabel(at, columns, rows) {
    const [[x, y], [toX, toY]] = [at(columns / 2, -0.02 * rows), at(columns, -0.02 * rows)];
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    return svg("text", { transform, "font-size": 3 * this.unit, "stroke-width": this.unit * 0.7 }, word("top"));
  }

  handles() {
    return this.state.corners.map((_, index) => this.#handle(index));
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
    const { columns, rows } = this.state.size;
    const at = this.locator(columns, rows);
    const square = (place, [column, line]) => {
      const points = outline(at, column, line);
      const size = apart(points[0], points[1]) * Math.min(0.35, 1.5 / place.length);
      return svg("g", { class: "margins" }, svg("polygon", { class: "place", points: points.join(" ") }), lettering(place, mean(points), size));
    };
    this.show([
      ...Object.entries(this.view.cells).flatMap(([place, cells]) => cells.map((cell) => square(place, cell))),
      svg("g", { class: "margins" }, this.topLabel(at, columns, rows)),
      ...this.handles(),
    ]);
  }
}
