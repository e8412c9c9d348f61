// The board's places on the lesson's photograph, while the pieces are shown.

import { art, svg } from "./dom.js";
import { apart, lettering, mean } from "./draft.js";

const FILL = 0.95;

const bounds = (points) => [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
const shortSide = (points) => Math.min(apart(points[0], points[1]), apart(points[0], points[3]));

/** A square's name stands at its foot, clear of the piece. A home's takes two lines. */
function name(text, points) {
  const [[x, y], side, words] = [mean(points), shortSide(points), text.split(" ")];
  const half = Math.ceil(words.length / 2);
  const lines = [words.slice(0, half), words.slice(half)].map((line) => line.join(" ")).filter(Boolean);
  const size = side * Math.min(0.36, 2.2 / Math.max(...lines.map((line) => line.length)));
  return lines.map((line, n) => lettering(line, [x, y + 0.3 * side - (lines.length - 1 - n) * size], size));
}

/** Each place's outline and name. `lit` has the pieces that are asked for, by place. */
export function places({ game, outlines = {}, names }, lit) {
  const all = Object.entries(outlines);
  const icon = ([place, points]) => {
    const [[x, y], size] = [mean(points), 0.66 * shortSide(points)];
    return svg("image", { href: art(game, lit[place].at(-1)), x: x - size / 2, y: y - 0.68 * size, width: size, height: size });
  };
  return [
    ...all.map(([place, points]) => svg("polygon", { class: place in lit ? "wanted" : "place", points: points.join(" ") })),
    ...all.filter(([place]) => place in lit).map(icon),
    ...all.map(([place, points]) => svg("g", { class: place in lit ? "name lit" : "name", "data-name": place }, ...name(names[place], points))),
  ];
}

/** The CSS transform by which the places fill the picture's frame. */
export function closeUp({ outlines, size }) {
  if (!outlines) return "none";
  const box = bounds(Object.values(outlines).flat());
  const scale = Math.max(1, FILL * Math.min(...box.map(([least, most], axis) => size[axis] / (most - least))));
  const spare = (1 - 1 / scale) / 2;
  const shift = box.map(([least, most], axis) => Math.max(-spare, Math.min(0.5 - (least + most) / 2 / size[axis], spare)));
  return `scale(${scale}) translate(${shift.map((share) => `${100 * share}%`).join(", ")})`;
}
