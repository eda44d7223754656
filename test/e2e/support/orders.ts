import { seededRandom } from "../../../shared/basics/hash.ts";

const PLACES = ["N1,Northby", "S2,Southby", "E3,Eastby", "W4,Westby"];

/** A day's orders. A faulty file has a rare shape, an outlier, a broken tie and a repeated row. */
export function orders(
  seed: number,
  rows: number,
  { isFaulty = false, placed = (_: number): string => "2026-01-15" } = {},
) {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const lines = Array.from({ length: rows }, (_, row) => {
    const amount = (20 + 10 * (random() + random())).toFixed(2);
    return `A-${1_000_000 + seed * rows + row},${placed(row)},${PLACES[below(4)]},(${200 + below(30)}) 555-01${10 + below(9)},${amount}`;
  });
  if (isFaulty) {
    lines[10] = lines[10].replace(/\((\d+)\) /, "$1/");
    lines[20] = lines[20].replace(/[\d.]+$/, "48000.00");
    lines[30] = lines[30].replace(/[NSEW]\d,\w+/, "N1,Westby");
    lines[41] = lines[40];
  }
  return ["id,placed,zip,town,phone,amount", ...lines, ""].join("\n");
}
