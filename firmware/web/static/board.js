// A board in the kit's art, with pieces on it. The simulator, the companion and past games each have one.

import { art, html, svg } from "./dom.js";
import { TRAY_MM, lay, rests } from "./layout.js";
import { latest, word } from "./link.js";

export class Board {
  constructor(parent) {
    this.picture = html("img", { class: "art", alt: "", draggable: "false" });
    this.layers = {};
    for (const name of ["under", "places", "pieces", "over", "hand"]) this.layers[name] = svg("g", { class: name });
    this.svg = svg("svg", { role: "group" }, ...Object.values(this.layers));
    this.element = html("div", { class: "board" }, this.picture, this.svg);
    this.things = [];
    parent.append(this.element);
  }

  /** Show a position. `spare` counts the pieces off the board, and is null where there is no tray. */
  show(game, position, spare = null, layout = latest.hello.games[game]) {
    if (layout !== this.layout || !spare !== !this.spare) this.#unfold(game, layout, Boolean(spare));
    Object.assign(this, { position, spare });
    const lying = lay(layout, position, this.spots);
    for (const [piece, count] of Object.entries(spare ?? {})) {
      for (let i = 0; i < count; i++) lying.push({ piece, place: null, at: this.rests[piece], count: i + 1 });
    }
    this.#arrange(lying);
    for (const cell of this.cells) cell.element.setAttribute("aria-label", this.#describe(cell));
  }

  #unfold(game, layout, tray) {
    if (game !== this.game) this.things.splice(0).forEach((thing) => thing.element.remove());
    Object.assign(this, { game, layout, rests: rests(layout) });
    const [width, height] = [layout.size[0], layout.size[1] + (tray ? TRAY_MM : 0)];
    this.picture.src = layout.photo ?? art(game, "board");
    this.element.style.setProperty("--shape", width / height);
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.setAttribute("aria-label", `${word("board")}: ${layout.title}`);
    this.cells = Object.entries(layout.places).map(([place, { box }]) => ({ place, box }));
    for (const [piece, [x, y]] of tray ? Object.entries(this.rests) : []) {
      this.cells.push({ place: null, piece, box: [x - 19, y - 19, 38, 38] });
    }
    for (const cell of this.cells) {
      const [x, y, width, height] = cell.box;
      const names = { "data-place": cell.place, "data-rest": cell.piece };
      cell.element = svg("rect", { x, y, width, height, rx: 3, role: "img", ...names });
    }
    const caption = tray ? [svg("text", { class: "tray", x: 5, y: layout.size[1] + 9, "aria-hidden": "true" }, word("beside"))] : [];
    this.layers.places.replaceChildren(...caption, ...this.cells.map((cell) => cell.element));
    this.onUnfold?.();
  }

  #describe({ place, piece }) {
    const names = place ? (this.position[place] ?? []) : Array(this.spare[piece] ?? 0).fill(piece);
    const counted = [...new Set(names)].map((name) => {
      const count = names.filter((other) => other === name).length;
      return (count > 1 ? `${count} × ` : "") + this.layout.pieces[name].label;
    });
    return [place ? this.layout.places[place].label : word("beside"), ...counted].join(", ");
  }

  /** Place the pieces. Each keeps its element, so that one that has moved glides. */
  #arrange(lying) {
    const old = this.things;
    const take = (fits) => {
      const index = old.findIndex(fits);
      return index < 0 ? undefined : old.splice(index, 1)[0].element;
    };
    for (const thing of lying) thing.element = take((o) => o.piece === thing.piece && o.place === thing.place);
    for (const thing of lying) thing.element ??= take((o) => o.piece === thing.piece) ?? this.#disc(thing);
    for (const gone of old) gone.element.remove();
    this.things = lying;
    for (const thing of lying) {
      thing.element.dataset.on = thing.place ?? "";
      thing.element.querySelector("text").textContent = thing.count > 1 && thing.count === this.spare[thing.piece] ? thing.count : "";
      if (!thing.element.classList.contains("carried")) this.put(thing, thing.at);
    }
  }

  #disc({ piece, at }) {
    const { size, carrier, flips } = this.layout.pieces[piece];
    const element = svg(
      "g",
      { class: "piece", "data-piece": piece },
      svg("circle", { class: "shadow", r: size / 2 + 0.3, cx: 0.5, cy: 1 }),
      svg("image", { href: art(this.game, piece), x: -size / 2, y: -size / 2, width: size, height: size }),
      svg("circle", { class: "rim", r: size / 2 }),
      svg("text", { x: size / 2, y: size / 2 + 2 }),
    );
    this.put({ element }, at);
    this.layers.pieces[carrier || flips ? "prepend" : "append"](element);
    return element;
  }

  put({ element }, [x, y]) {
    element.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** A pointer's place in millimetres. */
  pointOf({ clientX, clientY }) {
    const { left, top, width } = this.svg.getBoundingClientRect();
    const scale = this.layout.size[0] / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }
}
