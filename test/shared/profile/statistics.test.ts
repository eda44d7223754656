import fc from "fast-check";
import { expect, test } from "vitest";
import { Distribution } from "../../../shared/profile/distribution.ts";
import { statisticsOf } from "../../../shared/profile/statistics.ts";

const number = fc.oneof(
  fc.integer({ min: -20, max: 20 }),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0),
);

function columnOf(entries) {
  const values = Float64Array.from([Number.NaN, ...entries.map(([value]) => value)]);
  const counts = Int32Array.from([3, ...entries.map(([, rows]) => rows)]);
  return { type: "decimal", values, counts, valid: counts.reduce((all, rows) => all + rows) - 3 };
}

test("quartiles are those of all values sorted, in whatever order the rows come", () => {
  const entries = fc.array(fc.tuple(number, fc.integer({ min: 1, max: 6 })), {
    minLength: 1,
    maxLength: 60,
    size: "max",
  });
  const property = fc.property(entries, (some) => {
    const [column, reversed] = [columnOf(some), columnOf(some.toReversed())];
    const all = new Distribution(column, column);
    const [min, q1, median, q3, max] = [0, 0.25, 0.5, 0.75, 1].map((share) => all.interpolated(share));
    expect(statisticsOf(column, column)).toMatchObject({ min, q1, median, q3, max });
    expect(statisticsOf(reversed, reversed)).toEqual(statisticsOf(column, column));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
