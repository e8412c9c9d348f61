// The marks of a grid whose size may change.
//
// `made` holds only what was tapped, and `blank` is an unmarked grid of the present size, from the top row down.
// A mark keeps its square's name, but for those of the top row, which stay at the top. One that does not fit
// the present size is kept, and shows again when it does.

export const WATER = ".";
const EQUATOR = "=";

export const unmarked = () => ({ rows: {}, equator: null });

const rowOf = (blank, line) => (line === 0 ? "top" : blank.length - line);
const isHomes = (blank, line) => line === 0 || line === blank.length - 1;

function equatorLine({ equator }, blank) {
  const fits = equator && (equator.among === blank.length || equator.row <= blank.length - 2);
  return fits ? blank.length - equator.row : blank.findIndex((row) => row[0] === EQUATOR);
}

export function marksOf(made, blank) {
  const equator = equatorLine(made, blank);
  return blank.map((row, line) => {
    const tapped = made.rows[rowOf(blank, line)];
    const otherwise = (mark) => (line === equator ? EQUATOR : tapped || mark === EQUATOR ? WATER : mark);
    return row.map((mark, column) => tapped?.[column] ?? otherwise(mark));
  });
}

/** Tap a square with one of the palette's marks. */
export function tap(made, blank, line, column, [text, , numbered]) {
  const [marks, row] = [marksOf(made, blank), rowOf(blank, line)];
  const equatorAt = (at) => ({ row: blank.length - at, among: blank.length });
  if (text === EQUATOR) {
    made.equator = equatorAt(line);
    delete made.rows[row];
    return;
  }
  // From the first tap, a new size moves neither the equator nor the rest of a row of homes.
  made.equator ??= equatorAt(equatorLine(made, blank));
  made.rows[row] ??= isHomes(blank, line) ? [...blank[line]] : [];
  marks[line][column] = WATER;
  let number = 1;
  while (marks.flat().includes(text + number)) number++;
  const mark = numbered ? text + number : text;
  if (numbered) {
    // A square that is out of sight may have this number.
    for (const each of Object.values(made.rows)) if (each.includes(mark)) each[each.indexOf(mark)] = null;
  }
  made.rows[row][column] = mark;
}
