// Where things lie, in the board's millimetres.

export const TRAY_MM = 46;

export const middle = ([x, y, width, height]) => [x + width / 2, y + height / 2];

export const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** The centres of discs that share a place: in a row if it is wide, and otherwise in a ring. */
export function huddle(box, sizes) {
  const [x, y] = middle(box);
  const count = sizes.length;
  const size = Math.max(...sizes);
  if (count === 1) return [[x, y]];
  if (box[2] > 1.5 * box[3]) {
    const pitch = Math.min(size + 1, (box[2] - size - 3) / (count - 1));
    const stagger = pitch < size ? size * 0.42 : 0;
    return sizes.map((_, i) => [x + (i - (count - 1) / 2) * pitch, y + (i % 2 ? -stagger : stagger)]);
  }
  const radius = Math.min((size / 2 + 0.4) / Math.sin(Math.PI / count), box[2] / 2 - 7);
  return sizes.map((_, i) => {
    const angle = (2 * Math.PI * i) / count + (count === 2 ? 0.5 : -Math.PI / 2);
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** Every piece of a position, with those that lie underneath first. `dropped` has [piece, x, y] for some places. */
export function lay(layout, position, dropped = {}) {
  const lying = [];
  for (const [place, names] of Object.entries(position)) {
    const { box } = layout.places[place];
    const covered = names.some((name) => layout.pieces[name].stand);
    const isUnder = (name) => layout.pieces[name].carrier || (covered && !layout.pieces[name].stand);
    const riders = names.filter((name) => !isUnder(name));
    const fallen = [...(dropped[place] ?? [])];
    const take = (piece) => fallen.splice(fallen.findIndex(([name]) => name === piece), 1)[0]?.slice(1);
    const spots = huddle(box, riders.map((name) => layout.pieces[name].size)).map((spot, i) => take(riders[i]) ?? spot);
    const centre = dropped[place]?.length ? mean(spots) : middle(box);
    // A token peeps out from under a traveller, so that players can see that it is there.
    const peep = covered ? 3 : 0;
    for (const piece of names.filter(isUnder)) lying.push({ piece, place, under: true, at: centre.map((n) => n + peep) });
    riders.forEach((piece, i) => lying.push({ piece, place, under: false, at: spots[i] }));
  }
  return lying.sort((a, b) => b.under - a.under);
}

/** A spot off the board for each kind of piece: its harbour, or a place in the tray. */
export function rests(layout) {
  const [width, height] = layout.size;
  const kinds = Object.entries(layout.pieces).filter(([, piece]) => !piece.carrier);
  const inTray = kinds.filter(([, piece]) => !piece.harbour).map(([name]) => name);
  const pitch = Math.min(56, width / inTray.length);
  const spot = (name) => [width / 2 + (inTray.indexOf(name) - (inTray.length - 1) / 2) * pitch, height + TRAY_MM / 2];
  return Object.fromEntries(kinds.map(([name, piece]) => [name, piece.harbour ?? spot(name)]));
}

export function placeAt(layout, [x, y]) {
  const gap = ([left, top, width, height]) =>
    Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
  const [name, distance] = Object.entries(layout.places)
    .map(([place, { box }]) => [place, gap(box)])
    .reduce((best, each) => (each[1] < best[1] ? each : best));
  // Dots have gaps between them, and a grid's margin must stay free for pieces that leave it.
  return distance <= 4 ? name : null;
}
