// Marking a grid: its size, its corners and its special squares.

import { html, svg } from "./dom.js";
import { apart, lettering, mean } from "./draft.js";
import { CornersDraft, outline } from "./draft-corners.js";
import { WATER, marksOf, tap, unmarked } from "./draft-marks.js";
import { send, word } from "./link.js";

const letter = (column) => String.fromCharCode(97 + column);

export class GridDraft extends CornersDraft {
  #blank = [];
  #whenSized = null;

  /** `state` is that of an earlier draft of this lesson, if there was one. */
  start(state) {
    this.state = state ?? { tool: 0, size: { columns: 8, rows: 12 }, corners: this.firstCorners(8, 12), made: unmarked() };
    const refusal = html("p", { class: "warning", role: "alert" });
    this.tools.replaceChildren(
      html("p", {}, word("gridHelp")),
      html(
        "p",
        { class: "row" },
        ...Object.keys(this.state.size).map((name) => this.#field(name, refusal)),
        this.turnButton(),
      ),
      refusal,
      html("p", {}, word("marksHelp")),
      this.palette(this.view.palette.map(([, label]) => label)),
      this.keysHelp("gridKeys"),
    );
    this.draw();
    this.askForBlank();
  }

  /** `act` is called with the command, once the grid has the size that was typed. */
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
    const points = outline(at, column, line);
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
    return svg(
      "g",
      { class: "margins" },
      ...Array.from({ length: columns }, (_, column) => lettering(letter(column), at(column + 0.5, rows + 0.45), size)),
      ...Array.from({ length: rows }, (_, line) => lettering(String(rows - line), at(-0.45, line + 0.5), size)),
      this.topLabel(at, columns, rows),
    );
  }

  draw() {
    const marks = marksOf(this.state.made, this.#blank);
    if (marks.length === 0) return this.show([]);
    const [columns, rows] = [marks[0].length, marks.length];
    const at = this.locator(columns, rows);
    this.show([
      ...this.tappable(marks.flatMap((row, line) => row.map((mark, column) => this.#cell(at, mark, line, column)))),
      this.#margins(at, columns, rows),
      ...this.handles(),
    ]);
  }
}
