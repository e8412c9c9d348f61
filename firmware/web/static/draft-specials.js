// The special squares of a track, by their numbers from 1.
//
// `jumps` and `waits` are lists of pairs: a square with where it leads, or with how many turns it costs. A jump
// to 0 is back to the start. `repeats` and `rerolls` are lists of squares. A square has at most one mark.

const MOST_TURNS = 3;

const squareOf = (mark) => [mark].flat()[0];

export const specialsOf = ({ jumps, waits, repeats, rerolls }) => structuredClone({ jumps, waits, repeats, rerolls });

export function unmark(specials, square) {
  for (const [kind, marks] of Object.entries(specials)) specials[kind] = marks.filter((mark) => squareOf(mark) !== square);
}

export function addJump(specials, from, to) {
  unmark(specials, from);
  specials.jumps.push([from, to === from ? 0 : to]);
}

/** Tap a square with a mark. Another tap takes the mark off, or for a wait adds a turn until there are too many. */
export function tap(specials, kind, square) {
  const had = specials[kind].find((mark) => squareOf(mark) === square);
  const turns = 1 + (had?.[1] ?? 0);
  unmark(specials, square);
  if (kind === "waits" && turns <= MOST_TURNS) specials.waits.push([square, turns]);
  if (kind !== "waits" && !had) specials[kind].push(square);
}

/** The marks that fit a track of this many squares. Nothing happens on the last. */
export function fitting(specials, count) {
  const fits = (kind) => (mark) => squareOf(mark) < count && (kind !== "jumps" || mark[1] <= count);
  return Object.fromEntries(Object.entries(specials).map(([kind, marks]) => [kind, marks.filter(fits(kind))]));
}

/** The kind of mark on a square, and a sign for it. */
export function markOn(specials, square) {
  const [kind, marks] = Object.entries(specials).find(([, each]) => each.some((mark) => squareOf(mark) === square)) ?? [];
  const value = marks?.find((mark) => squareOf(mark) === square)[1];
  return { kind, sign: { jumps: `»${value}`, waits: "z".repeat(kind === "waits" && value), repeats: "»»", rerolls: "+" }[kind] ?? "" };
}
