// The board's places on the lesson's photograph, while the pieces are shown.

import { art, svg } from "./dom.js";
import { apart, lettering, mean } from "./draft.js";

const FILL = 0.95;

const bounds = (points) => [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
const shortSide = (points) => Math.min(apart(points[0], points[1]), apart(points[0], points[3]));

/** A place's name stands at its foot, a home's on two lines, and a piece that is asked for stands above it. */
function caption(place, points, text, picture) {
  const [[x, y], side, words] = [mean(points), shortSide(points), text.split(" ")];
  const half = Math.ceil(words.length / 2);
  const lines = [words.slice(0, half), words.slice(half)].map((line) => line.join(" ")).filter(Boolean);
  const size = side * Math.min(0.34, 0.5 / lines.length, 2 / Math.max(...lines.map((line) => line.length)));
  const [top, width] = [y + 0.47 * side - lines.length * size, 0.96 * side - lines.length * size];
  return svg(
    "g",
    { class: picture ? "caption lit" : "caption", "data-name": place },
    picture && svg("image", { href: picture, x: x - width / 2, y: top - width, width, height: width }),
    ...lines.map((line, n) => lettering(line, [x, top + (n + 0.5) * size], size)),
  );
}

/** Each place's outline and name. `lit` has the pieces that are asked for, by place. */
export function places({ game, outlines = {}, names }, lit) {
  const all = Object.entries(outlines);
  return [
    ...all.map(([place, points]) => svg("polygon", { class: place in lit ? "wanted" : "place", points: points.join(" ") })),
    ...all.map(([place, points]) => caption(place, points, names[place], place in lit && art(game, lit[place].at(-1)))),
  ];
}

/** The CSS transform by which the places fill the picture's frame. */
export function closeUp({ outlines, size }, fill = FILL) {
  if (!outlines) return "none";
  const box = bounds(Object.values(outlines).flat());
  const scale = Math.max(1, fill * Math.min(...box.map(([least, most], axis) => size[axis] / (most - least))));
  const spare = (1 - 1 / scale) / 2;
  const shift = box.map(([least, most], axis) => Math.max(-spare, Math.min(0.5 - (least + most) / 2 / size[axis], spare)));
  return `scale(${scale}) translate(${shift.map((share) => `${100 * share}%`).join(", ")})`;
}
