// Spreading a track's squares along a traced path.
//
// A square that has been dragged into place is a pin: `{ point, along }`, by the square's index. `along` is its
// distance along the path. The other squares are spread evenly between the pins.

import { apart } from "./draft.js";

const REACH = 3;
const STEPS_A_SQUARE = 20;

/** How far along the path each of its points is. */
function distances(path) {
  let sum = 0;
  return path.map((point, index) => (sum += index && apart(point, path[index - 1])));
}

function pointAlong(path, along) {
  const sums = distances(path);
  const end = Math.max(1, sums.findIndex((sum) => sum >= Math.min(along, sums.at(-1))));
  const share = (along - sums[end - 1]) / (sums[end] - sums[end - 1] || 1);
  return path[end].map((n, axis) => path[end - 1][axis] + share * (n - path[end - 1][axis]));
}

/** The [index, along] of each square whose distance along the path is fixed. With a tap for each, all are. */
function anchors(path, count, pins) {
  const sums = distances(path);
  const tapped = path.length === count ? { ...sums } : { 0: 0, [count - 1]: sums.at(-1) };
  const pinned = Object.entries(pins).map(([index, { along }]) => [index, along]);
  return Object.entries({ ...tapped, ...Object.fromEntries(pinned) }).map(([index, along]) => [Number(index), along]);
}

function alongOf(fixed, index) {
  const end = Math.max(1, fixed.findIndex(([each]) => each >= index));
  const [[first, from], [last, to]] = [fixed[end - 1], fixed[end]];
  return from + ((to - from) * (index - first)) / (last - first);
}

/** The middle of each square. A path of under two points has none. */
export function spread(path, count, pins) {
  if (path.length < 2) return [];
  const fixed = anchors(path, count, pins);
  return Array.from({ length: count }, (_, index) => pins[index]?.point ?? pointAlong(path, alongOf(fixed, index)));
}

/** The pin for a square that is dragged to this point. It stays on its own stretch of the path. */
export function pin(path, count, pins, index, point) {
  const fixed = anchors(path, count, pins);
  const [here, length] = [alongOf(fixed, index), distances(path).at(-1)];
  const least = fixed.filter(([each]) => each < index).at(-1)?.[1] ?? 0;
  const most = fixed.find(([each]) => each > index)?.[1] ?? length;
  const offsets = Array.from({ length: 2 * REACH * STEPS_A_SQUARE + 1 }, (_, n) => (n / STEPS_A_SQUARE - REACH) * (length / count));
  const tries = offsets.map((offset) => Math.max(least, Math.min(here + offset, most)));
  const gaps = tries.map((along) => apart(pointAlong(path, along), point));
  return { point, along: tries[gaps.indexOf(Math.min(...gaps))] };
}
