const table = (head: string, rows: number, line: (row: number) => string) =>
  [head, ...Array.from({ length: rows }, (_, row) => line(row)), ""].join("\n");

/** Sixty parcels. Three are of the class “c”, and one weighs 12. */
export const PARCELS = table(
  "parcel,class,kilos",
  60,
  (row) => `P${100 + row},${row % 20 === 7 ? "c" : "ab"[row % 2]},${row === 5 ? 12 : 5 + (row % 6)}`,
);

export const DEPOTS = table("depot,docks", 12, (row) => `D${10 + row},${2 + (row % 4)}`);

export const LIGHT = { name: "Light", type: "maxValue", columns: ["kilos"], value: 10 };
