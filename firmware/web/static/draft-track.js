// Marking a numbered track: in rows between four corners, or along a traced path. Then its special squares.

import { html, svg, toggles } from "./dom.js";
import { apart, lettering } from "./draft.js";
import { CornersDraft } from "./draft-corners.js";
import { pin, spread } from "./draft-path.js";
import { colourFields } from "./draft-players.js";
import { addJump, fitting, markOn, specialsOf, tap, unmark } from "./draft-specials.js";
import { word } from "./link.js";
import { closeUp } from "./teach-places.js";

const TOOLS = ["trace", "jumps", "waits", "repeats", "rerolls", "unmark"];
/** In hundredths of the picture's width: how far a finger moves before it drags, and between points of a path. */
const DRAG = 1.2;
const STRIDE = 1.5;
const ZOOM_FILL = 0.9;

export class TrackDraft extends CornersDraft {
  #jumpFrom = null;
  #status = html("p", { class: "note", role: "status" });

  /** `state` is that of an earlier draft of this lesson, if there was one. */
  start(state) {
    const { usual, inRows, players, size } = this.view;
    const { columns, rows, squares, dice } = usual;
    this.state = state ?? {
      inRows,
      tool: Number(inRows),
      size: { columns, rows, squares, dice },
      corners: this.firstCorners(columns, rows),
      path: [],
      pins: {},
      cross: this.inside(size.map((length) => length / 2)),
      specials: specialsOf(usual),
      players: [...players],
    };
    this.canvas.onpointerdown = (event) => this.#isTracing && this.#trace(event);
    this.#showTools();
  }

  withOrder(act) {
    const { inRows, corners, size, specials, players } = this.state;
    const track = inRows ? { corners, columns: size.columns, rows: size.rows } : { points: this.#points() };
    act({ ...track, ...fitting(specials, this.#count), dice: size.dice, players });
  }

  get #count() {
    const { inRows, size } = this.state;
    return inRows ? size.columns * size.rows : size.squares;
  }

  get #isTracing() {
    return TOOLS[this.state.tool] === "trace" && !this.state.inRows;
  }

  /** The middle of each square. Rows start at the bottom left, and turn at each end. */
  #points() {
    const { inRows, path, pins, size } = this.state;
    if (!inRows) return spread(path, this.#count, pins).map((point) => this.inside(point));
    const at = this.locator(size.columns, size.rows);
    return Array.from({ length: this.#count }, (_, index) => {
      const [row, step] = [Math.floor(index / size.columns), index % size.columns];
      return at((row % 2 ? size.columns - 1 - step : step) + 0.5, size.rows - row - 0.5);
    });
  }

  // The tools beside the picture.

  #showTools() {
    const { inRows } = this.state;
    const shape = (name, wanted) => {
      const onclick = () => {
        Object.assign(this.state, { inRows: wanted, tool: Number(wanted) });
        this.#showTools();
        this.tools.querySelector(`[data-key="${name}"]`).focus();
      };
      return html("button", { "data-key": name, "aria-pressed": inRows === wanted, onclick }, word(name));
    };
    const shapeTools = inRows ? [this.#field("columns"), this.#field("rows"), this.turnButton()] : [this.#field("squares"), ...this.#undoButtons()];
    const palette = this.palette(TOOLS.map((tool) => word(`${tool}Tool`)));
    palette.firstChild.hidden = inRows;
    palette.addEventListener("click", () => {
      this.#jumpFrom = null;
      this.draw();
    });
    this.tools.replaceChildren(
      html("p", { class: "row" }, shape("inRows", true), shape("winding", false)),
      html("p", {}, word(inRows ? "rowsHelp" : "traceHelp")),
      html("p", { class: "row" }, ...shapeTools, this.#zoomButton()),
      html("p", {}, word("marksHelp")),
      palette,
      this.#status,
      html("p", { class: "row" }, this.#field("dice", [1, 2])),
      colourFields(this, (number) => word("playerNumber", { number })),
      this.keysHelp("trackKeys"),
    );
    this.draw();
  }

  #field(name, [min, max] = this.view.limits[name]) {
    const { state } = this;
    const onchange = ({ target }) => {
      target.value = state.size[name] = Math.max(min, Math.min(Math.round(Number(target.value)) || min, max));
      if (name === "squares") state.pins = {};
      this.draw();
    };
    const input = html("input", { type: "number", name, "data-key": name, value: state.size[name], min, max, onchange });
    return html("label", { class: "field" }, word(name), input);
  }

  /** On a phone, the squares of a whole picture are too small for a finger. */
  #zoomButton() {
    const button = html("button", { "data-key": "closer", "aria-pressed": Boolean(this.state.zoom) }, word("closer"));
    toggles(button, (isOn) => {
      const marked = [...(this.state.inRows ? this.state.corners : []), ...this.#points()];
      this.state.zoom = isOn && marked.length > 0 ? closeUp({ outlines: { marked }, size: this.view.size }, ZOOM_FILL) : "";
      button.setAttribute("aria-pressed", Boolean(this.state.zoom));
      this.draw();
    });
    return button;
  }

  #undoButtons() {
    const keeping = (name, count) => {
      const onclick = () => {
        Object.assign(this.state, { path: this.state.path.slice(0, count), pins: {}, tool: 0 });
        this.#showTools();
        this.tools.querySelector(`[data-key="${name}"]`).focus();
      };
      return html("button", { "data-key": name, onclick }, word(name));
    };
    return [keeping("untap", -1), keeping("traceAgain", 0)];
  }

  // Fingers on the picture.

  #extendPath(point) {
    const { path } = this.state;
    if (path.length === 0 || apart(point, path.at(-1)) > STRIDE * this.unit) path.push(point);
    this.draw();
  }

  /** A tap adds one point to the path, and a finger that moves on adds more. */
  #trace(event) {
    const { canvas } = this;
    canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (moved) => this.#extendPath(this.pointOf(moved));
    canvas.onlostpointercapture = ({ target }) => target === canvas && (canvas.onpointermove = null);
    this.#extendPath(this.pointOf(event));
  }

  /** A finger that moves drags the square. One that does not is left to tap it. */
  #drag(event, index, start) {
    const [{ canvas, state }, from] = [this, this.pointOf(event)];
    canvas.onpointermove = (moved) => {
      const to = this.pointOf(moved);
      if (!canvas.hasPointerCapture(event.pointerId) && apart(from, to) < DRAG * this.unit) return;
      canvas.setPointerCapture(event.pointerId);
      const point = this.inside(to.map((n, axis) => n + start[axis] - from[axis]));
      state.pins[index] = pin(state.path, this.#count, state.pins, index, point);
      this.draw();
    };
    canvas.onlostpointercapture = null;
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (canvas.onpointermove = null), { once: true });
  }

  #tap(square) {
    const [{ specials }, tool, from] = [this.state, TOOLS[this.state.tool], this.#jumpFrom];
    this.#jumpFrom = tool === "jumps" && from === null && square < this.#count ? square : null;
    if (from !== null) addJump(specials, from, square);
    else if (tool === "unmark") unmark(specials, square);
    else if (tool !== "jumps" && tool !== "trace") tap(specials, tool, square);
    this.canvas.dispatchEvent(new Event("renumbered"));
    this.draw();
  }

  // Drawing.

  #square(point, index, radius, specials) {
    const square = index + 1;
    const { kind, sign } = markOn(specials, square);
    const element = svg(
      "g",
      {
        class: `dot square${kind ? " token" : ""}${square === this.#jumpFrom ? " from" : ""}`,
        transform: `translate(${point.join(" ")})`,
        "data-square": square,
        onpointerdown: (event) => !this.state.inRows && this.#drag(event, index, point),
      },
      svg("circle", { r: radius }),
      lettering(String(square), [0, sign ? -0.3 * radius : 0], 0.8 * radius),
      sign && lettering(sign, [0, 0.45 * radius], 0.65 * radius),
    );
    const label = [word("square", { number: square }), kind && `${word(`${kind}Tool`)} ${sign}`].filter(Boolean).join(": ");
    return { element, point, label, act: () => this.#tap(square) };
  }

  draw() {
    const { state, unit } = this;
    const [points, specials] = [this.#points(), fitting(state.specials, this.#count)];
    const steps = points.slice(1).map((point, index) => apart(point, points[index]));
    const radius = Math.min(0.44 * (steps.sort((a, b) => a - b)[steps.length >> 1] ?? 0), 4 * unit);
    const line = ([x1, y1], [x2, y2]) => svg("line", { x1, y1, x2, y2 });
    const jumps = specials.jumps.filter(([, to]) => to && points.length).map(([from, to]) => line(points[from - 1], points[to - 1]));
    const squares = points.map((point, index) => this.#square(point, index, radius, specials));
    const path = [svg("polyline", { points: state.path.join(" ") }), ...state.path.slice(-1).map(([cx, cy]) => svg("circle", { class: "tip", cx, cy, r: unit }))];
    const tracing = () => [svg("g", { class: "margins" }, ...path, ...squares.map(({ element }) => element)), this.cross(() => this.#extendPath(state.cross))];
    this.show([...(this.#isTracing ? tracing() : [...jumps, ...this.tappable(squares)]), ...(state.inRows ? this.handles() : [])]);
    this.zoom(state.zoom);
    const status = this.#jumpFrom ? word("jumpEnd", { number: this.#jumpFrom }) : word(`${TOOLS[state.tool]}Note`);
    if (this.#status.textContent !== status) this.#status.textContent = status;
  }
}
