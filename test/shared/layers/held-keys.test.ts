import { describe, expect, test } from "vitest";
import { checkFile, only } from "../../support/check.ts";
import { orders, series, steadyDays } from "../../support/deliveries.ts";

/** Day 6, with another id in its tenth row. 106000 is that of the first. */
const withId = (id: number | null) => orders(6, 200, (order, at) => (at === 9 ? { ...order, id } : order));
const FAULTS = [
  ["repeated", withId(106_000), { layer: "dupes", kind: "key", columns: ["id"] }],
  ["missing", withId(null), { layer: "values", kind: "missing", columns: ["id"], flagged: [10] }],
] as const;

describe("a stated key", () => {
  test.each(FAULTS)("fails the run when %s, with every layer off", async (how, file, finding) => {
    const { report, findings } = await checkFile(file, { plan: only({ key: ["id"] }) });
    expect(findings).toMatchObject([finding]);
    expect(report).toMatchObject({ passed: false, key: { columns: ["id"], origin: "stated" } });
    expect(report.verdict).toContain(`key ${how}`);
  });

  test("of two columns may repeat in each", async () => {
    const { kinds } = await checkFile(withId(106_000), { plan: only({ key: ["id", "price"] }) });
    expect(kinds).toEqual([]);
  });

  test("must be a column of the file", async () => {
    await expect(checkFile(orders(0), { plan: { key: ["ticket"] } })).rejects.toThrow("ticket");
  });
});

describe("a learnt key", () => {
  test.each(FAULTS)(
    "is one finding when %s, again the next day, and fails no run",
    async (_, file, finding) => {
      const { runs } = await series(
        [...steadyDays(4), file, file.replace("Lima", "Oslo")],
        only({ dupes: true }),
      );
      expect(runs[0].report.key).toEqual({ columns: ["id"], origin: "proposed" });
      expect(runs[4].findings).toMatchObject([finding]);
      expect(runs[4].report.passed).toBe(true);
      expect(runs[5].findings).toMatchObject([{ ...finding, since: runs[4].report.date, newRows: 0 }]);
    },
  );

  test("waits for the learning runs", async () => {
    const { runs } = await series([...steadyDays(3), withId(null)], only({ dupes: true }));
    expect(runs[3].kinds).toEqual([]);
  });

  test("leaves a copied row to be reported once, as a copy", async () => {
    const day = orders(6, 200);
    const { runs } = await series(
      [...steadyDays(4), `${day.trimEnd()}\n${day.split("\n")[1]}\n`],
      only({ dupes: true }),
    );
    expect(runs[4].findings).toMatchObject([{ layer: "dupes", kind: "exact" }]);
  });

  test("is never a measurement", async () => {
    const plan = only({ dupes: true, columns: { id: { role: "measurement" } } });
    const { runs } = await series([...steadyDays(4), withId(null)], plan);
    expect(runs[4].report.columns[0].role).toBe("measurement");
    expect(runs[4].kinds).toEqual([]);
  });
});
