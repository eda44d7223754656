import fc from "fast-check";
import { expect, test } from "vitest";
import { closest, editDistance } from "../../../shared/parse/distance.ts";
import { outlineOf, shapeOf } from "../../../shared/parse/shape.ts";

test.each([
  ["(650) 555-01AB", "(x) x-x", "(###) ###-##xx"],
  ["Cafe\u0301 ٣", "x x", "xxxx #"],
  ["東京_1", "x_x", "xx_#"],
])("gives %s the shapes %s and %s", (text, ...shapes) =>
  expect([false, true].map((granular) => shapeOf(outlineOf(text), granular))).toEqual(shapes),
);

test.each([
  ["Boston", "Bostn", 1],
  ["Boston", "Bsoton", 1],
  ["kitten", "sitting", 3],
  ["", "abc", 3],
])("counts the edits from “%s” to “%s” as %d", (a, b, edits) => expect(editDistance(a, b)).toBe(edits));

test("gives the same distance within a limit as without one", () => {
  const word = fc.string({ unit: fc.constantFrom(..."abc"), maxLength: 8 });
  const agrees = (a, b, limit) =>
    void expect(editDistance(a, b, limit)).toBe(Math.min(editDistance(b, a), limit + 1));
  fc.assert(fc.property(word, word, fc.nat(4), agrees), { seed: 1, numRuns: 500 });
});

test("takes a mistyped word for the nearest choice, and a strange one for none", () => {
  expect(closest("Prise", ["prize money", "price"])).toBe("price");
  expect(closest("city", ["price", "zip"])).toBeUndefined();
});
