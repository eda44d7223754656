import { csv, times } from "./check.ts";
import { seeded } from "./deliveries.ts";

const COLUMNS = 50;
const USUAL_ROWS = 400;
const NULL_SHARES = [0.02, 0, 0.1, 0, 0, 0.005, 0.3];

/** Files of 50 columns from one steady source, whose row count wanders by about 3%. Column `c0` is 2% null. */
export function steadySource(seed: number) {
  const random = seeded(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const kinds = [
    () => (100 + 15 * normal()).toFixed(2),
    () => Math.round(Math.exp(3 + normal())),
    () => ["new", "paid", "sent", "closed"][Math.floor(4 * random() ** 2)],
    () => `K-${Math.floor(random() * 1e6)}`,
    () => `shop ${Math.floor(120 * random() ** 3)}`,
  ];
  return ({ rowFactor = 1, firstNulls = NULL_SHARES[0] } = {}): string => {
    const nullShareOf = (column: number) =>
      column === 0 ? firstNulls : NULL_SHARES[column % NULL_SHARES.length];
    const cell = (column: number) => (random() < nullShareOf(column) ? null : kinds[column % kinds.length]());
    const rows = Math.round(rowFactor * USUAL_ROWS * (1 + 0.03 * normal()));
    return csv(
      times(COLUMNS, (at) => `c${at}`),
      ...times(rows, () => times(COLUMNS, cell)),
    );
  };
}
