// Marking a cross such as Ludo's: its corners, and whose arm is whose.

import { html, svg } from "./dom.js";
import { apart, lettering, mean } from "./draft.js";
import { CornersDraft, outline } from "./draft-corners.js";
import { colourFields } from "./draft-players.js";
import { word } from "./link.js";

export class ArmsDraft extends CornersDraft {
  /** `state` is that of an earlier draft of this lesson, if there was one. */
  start(state) {
    const size = this.sizeOfCells();
    this.state = state ?? { size, corners: this.firstCorners(size.columns, size.rows), players: [...this.view.players] };
    this.tools.replaceChildren(
      html("p", {}, word("crossHelp")),
      html("p", {}, word("armsHelp")),
      colourFields(this, (number) => word("yard", { number })),
      this.keysHelp("cornersKeys"),
    );
    this.draw();
  }

  withOrder(act) {
    act({ corners: this.state.corners, players: this.state.players });
  }

  /** The outline of a place, which may be several cells. */
  #outline(at, place) {
    const cells = this.view.cells[place];
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...cells.map((cell) => cell[axis]))));
    return [[left, top], [right, top], [right, bottom], [left, bottom]].map((cell, corner) => outline(at, ...cell)[corner]);
  }

  /** A player's yard has its number and colour, and so has the square onto which they come out. */
  #labels(at, [yard, first], index) {
    const side = apart(at(0, 0), at(1, 0));
    const [, name] = this.view.colours.find(([colour]) => colour === this.state.players[index]);
    const middle = (place) => mean(this.#outline(at, place));
    return [lettering(`${index + 1} ${name}`, middle(yard), 0.8 * side), lettering(String(index + 1), middle(first), 0.7 * side)];
  }

  draw() {
    const at = this.locator(this.state.size.columns, this.state.size.rows);
    const square = (place) => svg("polygon", { class: "place", points: this.#outline(at, place).join(" ") });
    const labels = this.view.routes.flatMap((route, index) => this.#labels(at, route, index));
    this.show([svg("g", { class: "margins" }, ...Object.keys(this.view.cells).map(square), ...labels), ...this.handles()]);
  }
}
