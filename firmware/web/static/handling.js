// Moving a board's pieces: by dragging, by tapping a piece and then a place, or by keyboard.

import { huddle, mean, middle, placeAt } from "./layout.js";
import { word } from "./link.js";

const DRAG_PX = 6;
const REACH_MM = 12;
const FINGER_MM = 4;
const SETTLE_MS = 700;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Handling {
  /** `move` gets {piece, from, to, count} and, after a drag, {grabbed, at}. `flip` gets a place, and `say` what is in the hand. */
  constructor(board, { move, flip, say }) {
    Object.assign(this, { board, move, flip, say, held: null, drag: null, enabled: false, arrows: [] });
    const listen = (type, listener, options) =>
      board.svg.addEventListener(type, (event) => this.enabled && listener.call(this, event), options);
    listen("pointerdown", this.#down);
    listen("pointermove", this.#moved);
    listen("pointerup", this.#up);
    listen("pointercancel", this.#letGo);
    listen("keydown", this.#key);
    // A finger on a piece drags it. Anywhere else it scrolls the page.
    listen("touchstart", (event) => this.drag?.things && event.preventDefault(), { passive: false });
    board.onUnfold = () => this.#offer();
  }

  enable(enabled) {
    if (enabled === this.enabled) return;
    this.enabled = enabled;
    this.#offer();
  }

  #offer() {
    this.#hold(null);
    this.board.element.classList.toggle("handled", this.enabled);
    this.board.cells?.forEach(({ element }, index) => {
      element.setAttribute("role", this.enabled ? "button" : "img");
      if (this.enabled) element.setAttribute("tabindex", index ? -1 : 0);
      else element.removeAttribute("tabindex");
    });
  }

  #on(place, piece) {
    return this.board.things.filter((t) => t.place === place && !t.under && (!piece || t.piece === piece));
  }

  /** A crew that rides a carrier is picked up whole. */
  #lifted(thing) {
    const { things, layout } = this.board;
    const rides = things.some((other) => other.place === thing.place && layout.pieces[other.piece].carrier);
    if (thing.place === null) return this.#on(null, thing.piece).slice(-1);
    return rides && !layout.pieces[thing.piece].harbour ? this.#on(thing.place, thing.piece) : [thing];
  }

  #away({ at, piece }, point) {
    return Math.hypot(at[0] - point[0], at[1] - point[1]) - this.board.layout.pieces[piece].size / 2;
  }

  #thingAt(point) {
    const place = placeAt(this.board.layout, point);
    const [nearest] = this.#on(place).sort((a, b) => this.#away(a, point) - this.#away(b, point));
    return nearest && (place || this.#away(nearest, point) < REACH_MM) ? nearest : null;
  }

  /** A finger may mean to scroll. So it drags only what it is on, and no face-down token that should stay. */
  #fingerDrags({ place, piece }, point) {
    const { things, layout } = this.board;
    if (this.arrows.some(({ from, to, piece: asked }) => from === place && to !== place && asked === piece)) return true;
    if (place && layout.pieces[piece].covers) return false;
    return things.some((thing) => thing.place === place && this.#away(thing, point) < FINGER_MM);
  }

  /** A token that an arrow takes off the board is dragged from under its traveller. */
  #wonToken(place) {
    const isWon = ({ piece }) => this.arrows.some((arrow) => arrow.from === place && !arrow.to && arrow.piece === piece);
    return this.board.things.find((thing) => place && thing.place === place && thing.under && isWon(thing) && this.board.layout.pieces[thing.piece].flips);
  }

  #down(event) {
    if (event.button || this.drag) return;
    const point = this.board.pointOf(event);
    const tapped = this.#thingAt(point);
    const thing = this.#wonToken(tapped?.place) ?? tapped;
    const inHand = thing && this.held?.from === thing.place && this.held.piece === thing.piece;
    const drags = thing && (event.pointerType !== "touch" || this.#fingerDrags(thing, point));
    const things = drags ? (inHand ? this.#heldThings() : this.#lifted(thing)) : null;
    this.drag = { id: event.pointerId, x: event.clientX, y: event.clientY, point, tapped, thing, things, inHand, moving: false };
    this.board.svg.setPointerCapture(event.pointerId);
  }

  #moved(event) {
    const { drag, board } = this;
    if (drag?.id !== event.pointerId || !drag.things) return;
    if (!drag.moving && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_PX) return;
    const point = board.pointOf(event);
    const centre = mean(drag.things.map((thing) => thing.at));
    drag.at = drag.things.map((thing) => point.map((n, axis) => n + thing.at[axis] - centre[axis]));
    drag.things.forEach((thing, i) => {
      if (!drag.moving) board.layers.pieces.append(thing.element);
      thing.element.classList.add("carried");
      board.put(thing, drag.at[i]);
    });
    drag.moving = true;
    const target = placeAt(board.layout, point);
    for (const cell of board.cells) cell.element.classList.toggle("target", target !== null && cell.place === target);
  }

  #up(event) {
    const { drag, board } = this;
    if (drag?.id !== event.pointerId) return;
    const place = placeAt(board.layout, board.pointOf(event));
    if (!drag.moving) {
      this.drag = null;
      this.#tap(place, drag.tapped);
      return;
    }
    const lift = { piece: drag.thing.piece, from: drag.thing.place, count: drag.things.length };
    const count = drag.inHand ? lift.count : (this.#asked(lift, place) ?? lift.count);
    const at = count === lift.count ? drag.at : huddle(board.layout.places[place].box, Array(count).fill(board.layout.pieces[lift.piece].size));
    const sent = this.#send({ ...lift, count }, place, { grabbed: drag.point, at });
    // The dropped pieces stay where they are until the answer comes.
    if (sent) for (const thing of drag.things.slice(0, count)) thing.place = place;
    this.#letGo(null, sent && count === lift.count ? SETTLE_MS : 0);
  }

  /** A drag along an arrow takes as many as the arrow shows. */
  #asked({ piece, from }, to) {
    const arrow = from && to && this.arrows.find((each) => each.piece === piece && each.from === from && each.to === to);
    return arrow && from !== to ? Math.min(arrow.count, this.#on(from, piece).length) : null;
  }

  #letGo(_, waitMs = 0) {
    const { board } = this;
    for (const { element, piece } of this.drag?.things ?? []) {
      element.classList.remove("carried");
      if (board.layout.pieces[piece].flips) board.layers.pieces.prepend(element);
    }
    for (const cell of board.cells) cell.element.classList.remove("target");
    this.drag = null;
    setTimeout(() => board.show(board.game, board.position, board.spare), waitMs);
  }

  #send({ piece, from, count }, to, drop) {
    this.#hold(null);
    const moves = to !== from || Boolean(to && drop);
    if (moves) this.move({ piece, from, count, to }, drop);
    return moves;
  }

  #flips(place) {
    return (this.board.position[place] ?? []).some((name) => this.board.layout.pieces[name].flips);
  }

  /** Each further tap on a place picks up one more of its pieces, or leaves one of a crew behind. */
  #tap(place, thing, byKey = false) {
    const { held } = this;
    if (held && (held.from !== place || (place === null && thing?.piece !== held.piece))) {
      this.#send(held, place);
    } else if (held && (held.crew ? held.count > 1 : held.count < this.#on(place, held.piece).length)) {
      this.#hold({ ...held, count: held.count + (held.crew ? -1 : 1) });
    } else if (held) {
      // The keyboard cannot point at one of two kinds of piece on a place, so it goes on to the next.
      const there = this.#on(place);
      const next = byKey && place && there.slice(there.findLastIndex((t) => t.piece === held.piece) + 1)[0];
      this.#hold(next ? { piece: next.piece, from: place, count: 1 } : null);
      if (!byKey && this.#flips(place)) this.flip(place);
    } else if (thing && !byKey && place && this.board.layout.pieces[thing.piece].flips) {
      this.flip(place);
    } else if (thing) {
      const count = this.#lifted(thing).length;
      this.#hold({ piece: thing.piece, from: place, count, crew: count > 1 });
    }
  }

  #heldThings() {
    return this.held ? this.#on(this.held.from, this.held.piece).slice(-this.held.count) : [];
  }

  #hold(held) {
    this.held = held;
    const things = this.#heldThings();
    for (const thing of this.board.things) thing.element.classList.toggle("held", things.includes(thing));
    const text = held && word("holding", { count: held.count, piece: this.board.layout.pieces[held.piece].label });
    this.say(held?.crew && held.count > 1 ? `${text}. ${word("crewHelp")}` : text);
  }

  #key(event) {
    const cell = this.board.cells.find(({ element }) => element === event.target);
    if (!cell || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const next = this.#neighbour(cell, ARROWS[event.key]);
      if (!next) return; // at the edge, a television's remote moves on to the next control
      cell.element.setAttribute("tabindex", -1);
      next.element.setAttribute("tabindex", 0);
      next.element.focus();
    } else if (event.key === "Enter") this.#tap(cell.place, this.#on(cell.place, cell.piece)[0], true);
    else if (event.key === "Escape") this.#hold(null);
    else if (event.key.toLowerCase() === "f" && this.#flips(cell.place)) this.flip(cell.place);
    else return;
    event.preventDefault();
  }

  #neighbour(cell, [right, down]) {
    const [x, y] = middle(cell.box);
    const cost = (other) => {
      const [across, along] = [middle(other.box)[0] - x, middle(other.box)[1] - y];
      const ahead = across * right + along * down;
      return ahead > 1 ? ahead + 3 * Math.abs(across * down + along * right) : Infinity;
    };
    return this.board.cells.filter((other) => cost(other) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
  }
}
