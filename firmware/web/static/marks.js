// What is drawn over a board. Each kind of mark has a shape of its own, and not only a colour.

import { art, redraw, svg } from "./dom.js";
import { middle } from "./layout.js";

/** `smallest` is the smallest party that is seen there. */
export function destination(kind, [x, y], smallest = 1) {
  const at = { class: `goal ${kind}`, transform: `translate(${x} ${y})` };
  if (kind !== "caught") return svg("g", at, svg("circle", { r: kind === "shared" ? 4 : 7 }));
  return svg("g", at, svg("path", { d: "M0-11L10 7H-10Z" }), svg("text", { y: 5 }, smallest > 1 ? smallest : "!"));
}

/** This mark goes round a token, so that it hides nothing and is not taken for one. */
function ring([x, y], size) {
  const circle = (name) => svg("circle", { class: name, r: size / 2 + 3 });
  return svg("g", { class: "ring", transform: `translate(${x} ${y})` }, circle("halo"), circle("line"));
}

export function eye(smallest, [x, y]) {
  return svg(
    "g",
    { class: "eye", transform: `translate(${x} ${y})` },
    svg("rect", { x: -9.5, y: -4.6, width: 19, height: 9.2, rx: 4.6 }),
    svg("path", { d: "M-7.6 0Q-3.8-4.6 0 0Q-3.8 4.6-7.6 0Z" }),
    svg("circle", { cx: -3.8, r: 1.3 }),
    svg("text", { x: 4.4, y: 2.7 }, smallest),
  );
}

function view(board, place, [piece, smallest]) {
  const [x, y, width, height] = board.layout.places[place].box;
  const shade = { x, y, width, height, fill: board.layout.pieces[piece].colour, "fill-opacity": 0.4 - 0.07 * smallest };
  return svg("g", { "data-watched": place }, svg("rect", shade), eye(smallest, [x + width - 10.5, y + 5.6]));
}

function arrow(board, { piece, count, from, to }, foreseen) {
  const spot = (place) => (place ? middle(board.layout.places[place].box) : board.rests[piece]);
  const [[x, y], [toX, toY]] = [spot(from), spot(to)];
  const names = { class: foreseen ? "arrow foreseen" : "arrow", "data-moves": piece, "data-from": from, "data-to": to };
  const [length, angle] = [Math.hypot(toX - x, toY - y), (Math.atan2(toY - y, toX - x) * 180) / Math.PI];
  const size = board.layout.pieces[piece].size;
  const gap = Math.min(size / 2 + 1, length / 4);
  const end = length - gap;
  // Between two squares it is an arrow. On one square it goes round, and means "turn this over".
  const d = length
    ? `M${gap} 0H${end}M${end - 7} -6L${end} 0L${end - 7} 6`
    : "M-21 6A22 22 0 0 1 19 -11M21 -20L19 -11L10 -13";
  const path = (name) => svg("path", { class: name, d, transform: `translate(${x} ${y}) rotate(${angle})` });
  const ghost = { href: art(board.game, piece), x: toX - size / 2, y: toY - size / 2, width: size, height: size };
  const onToken = board.position[to]?.some((name) => board.layout.pieces[name].flips);
  const many = count > 1 && svg("text", { x: toX + size / 2 + 2, y: toY + size / 2 + 2 }, count);
  return svg("g", names, length > 0 && !onToken && svg("image", ghost), path("halo"), path("line"), many);
}

function doubt(board, place) {
  const [x, y, width, height] = board.layout.places[place].box;
  return svg("rect", { class: "doubt", x, y, width, height, rx: 3 });
}

/** A mark moves to a corner, so as not to hide a piece. */
function clearSpot(board, place) {
  const { box } = board.layout.places[place];
  return board.position[place]?.length ? [box[0] + box[2] - 8, box[1] + box[3] - 8] : middle(box);
}

export function drawMarks(board, { watched = {}, views = false, moves = {}, arrows = [], marked = [], foreseen = false }) {
  const token = Object.values(board.layout.pieces).find((piece) => piece.flips);
  const goal = ([place, kind]) => {
    const mark = token ? ring(middle(board.layout.places[place].box), token.size) : destination(kind, clearSpot(board, place), watched[place]?.[1]);
    mark.dataset.goal = place;
    return mark;
  };
  const goals = Object.entries(moves).filter(([place]) => place in board.layout.places);
  redraw(board.layers.under, [board.game, views && watched], () => Object.entries(views ? watched : {}).map(([at, by]) => view(board, at, by)));
  redraw(board.layers.over, [board.game, board.position, watched, goals, arrows, marked, foreseen], () => [
    ...marked.map((place) => doubt(board, place)),
    ...goals.map(goal),
    ...arrows.map((each) => arrow(board, each, foreseen)),
  ]);
}

export function drawHand(board, limbs) {
  redraw(board.layers.hand, limbs, () =>
    limbs.map(([[x1, y1], [x2, y2], width, [blue, green, red]]) =>
      svg("line", { x1, y1, x2, y2, "stroke-width": width, stroke: `rgb(${red} ${green} ${blue})` }),
    ),
  );
}
