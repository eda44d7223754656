import fc from "fast-check";
import { expect, test } from "vitest";
import { union } from "../../../shared/basics/indices.ts";

test("the union of two ascending lists is ascending, with each item once", () => {
  const ascending = fc.uniqueArray(fc.nat(30)).map((items) => Int32Array.from(items).sort());
  fc.assert(
    fc.property(ascending, ascending, (a, b) => {
      expect(union(a, b)).toEqual(Int32Array.from(new Set([...a, ...b])).sort());
    }),
    { seed: 1 },
  );
});
