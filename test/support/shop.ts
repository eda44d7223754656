const times = (length: number, make: (at: number) => unknown[]) =>
  Array.from({ length }, (_, at) => make(at));
const csv = (header: string, ...rows: unknown[][]) => `${[header, ...rows].join("\n")}\n`;

/** A month of a small shop: 30 customers, 60 orders, and two lines for each order. */
export function shop({ without = [] as number[], centOff = 0 } = {}) {
  const amountOf = (line: number) => 3 + (line % 7) + (line % 4) / 4;
  return {
    customers: csv(
      "id,name",
      ...times(30, (at) => [at + 1, `Customer ${"abcdefghij"[at % 10]}${at}`]).filter(
        ([id]) => !without.includes(id),
      ),
    ),
    orders: csv(
      "id,customer_id,total",
      ...times(60, (at) => [
        at + 101,
        1 + ((7 * at) % 30),
        (amountOf(2 * at) + amountOf(2 * at + 1) + (at + 101 === centOff ? 0.01 : 0)).toFixed(2),
      ]),
    ),
    lines: csv(
      "id,order_id,amount",
      ...times(120, (at) => [at + 1001, 101 + (at >> 1), amountOf(at).toFixed(2)]),
    ),
  };
}

/** Each table's text under its file's name. */
export const named = (tables: Record<string, string>, date = "") =>
  Object.fromEntries(
    Object.entries(tables).map(([table, text]) => [`${table}${date && `_${date}`}.csv`, text]),
  );
