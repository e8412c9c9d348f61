// Marking a board whose places have names of their own and make no grid: each is tapped in turn.
import { html, svg } from "./dom.js";
import { Draft, lettering } from "./draft.js";
import { word } from "./link.js";

export class NamesDraft extends Draft {
  #next = html("p", { role: "status" });

  /** `state` is that of an earlier draft of this lesson, if there was one. */
  start(state) {
    this.state = state ?? { points: [], cross: this.inside(this.view.size.map((length) => length / 2)) };
    const back = () => {
      this.state.points.pop();
      this.draw();
    };
    this.tools.replaceChildren(
      this.#next,
      html("p", { class: "row" }, html("button", { "data-key": "untap", onclick: back }, word("untap"))),
      this.keysHelp("namesKeys"),
    );
    this.canvas.onclick = (event) => this.#add(this.pointOf(event));
    this.draw();
  }

  withOrder(act) {
    act({ points: this.state.points });
  }

  #add(point) {
    if (this.state.points.length < this.view.places.length) this.state.points.push(point);
    this.draw();
  }

  draw() {
    const { unit, state, view } = this;
    const dot = (point, index) =>
      svg(
        "g",
        { class: "dot", transform: `translate(${point.join(" ")})` },
        svg("circle", { r: 1.9 * unit }),
        lettering(view.places[index], [0, 0], 2 * unit),
      );
    this.show([...state.points.map(dot), this.cross(() => this.#add(state.cross))]);
    const place = view.places[state.points.length];
    this.#next.textContent = place ? word("namesHelp", { place }) : word("namesDone");
  }
}
