import { expect, test } from "vitest";
import { columnsToShow } from "../../../shared/export/excerpts.ts";
import { displayFigure } from "../../../shared/export/figures.ts";
import { tallyOf } from "../../../shared/workspace/rules.ts";

test("an excerpt has what a cell does not fit next to it, and no column that is empty", () => {
  const columns = ["id", "fax", "town", "zip"].map((name) => ({ name, isFlagged: name === "town" }));
  const evidence = { kind: "breaks", breaks: [{ premises: [{ column: "zip" }] }] };
  const { flagged, others } = columnsToShow(
    { columns, rows: [{ cells: ["7", null, null, "0150"] }] },
    evidence,
  );
  expect([...flagged, ...others].map(({ name }) => name)).toEqual(["town", "zip", "id"]);
});

test.each([
  ["2026-03-01T00:00:00", "2026-03-01"],
  ["2026-03-01T10:59:30.506", "2026-03-01 10:59:30"],
])("the figure %s is shown as %s", (figure, shown) => {
  expect(displayFigure({ type: "timestamp" }, figure)).toBe(shown);
});

test("rules that only warn are not counted as failed", () => {
  const outcomes = [{ status: "failed" }, { status: "failed", origin: "inferred" }, undefined];
  expect(tallyOf(outcomes.map((outcome) => ({ outcome })))).toBe(
    "1 failed · 1 with a warning · 1 not checked",
  );
});
