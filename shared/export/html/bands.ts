import { sum } from "../../basics/lists.ts";

/** What a line of a table holds on A4 paper, in characters of the width that the print styles allow for. */
const PAGE_CHARACTERS = 105;

/**
 * Paper does not scroll, so a wide table is printed in bands of columns, one below the other. Each band starts with
 * the `keys` first columns, which name the rows. Takes the columns' widths, and gives their positions.
 */
export function bandsOf(widths: readonly number[], keys: number): number[][] {
  const leading = [...widths.keys()].slice(0, keys);
  const rest = [...widths.keys()].slice(keys);
  const fill = (room: number) => {
    const bands: number[][] = [[]];
    let used = 0;
    for (const at of rest) {
      if (used > 0 && used + widths[at] > room) {
        bands.push([]);
        used = 0;
      }
      bands[bands.length - 1].push(at);
      used += widths[at];
    }
    return bands;
  };
  let room = PAGE_CHARACTERS - sum(widths.slice(0, keys));
  const fewest = fill(room).length;
  // The least room that needs no further band spreads the columns evenly, and leaves none on its own at the end.
  while (room > 0 && fill(room - 1).length === fewest) room--;
  return fill(room).map((band) => [...leading, ...band]);
}
