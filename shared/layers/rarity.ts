/** For tables under 100, 1,000, … rows, and then for any more: the percentage below which a value or shape is rare. */
const RARE_PERCENTS = [2, 1, 0.1, 0.05, 0.01, 0.001, 0.0001, 0.00001];

export function rarePercent(tableRows: number): number {
  const digitsPastTwo = Math.max(0, String(tableRows).length - 2);
  return RARE_PERCENTS[Math.min(RARE_PERCENTS.length - 1, digitsPastTwo)];
}

/** Strictly less. The margin keeps a share that is exactly at the threshold from slipping under it by rounding. */
export const isRare = (rows: number, among: number, percent: number): boolean =>
  rows * 100 < percent * among * (1 - 1e-12);
