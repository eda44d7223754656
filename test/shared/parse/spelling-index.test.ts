import fc from "fast-check";
import { expect, test } from "vitest";
import { editDistance } from "../../../shared/parse/distance.ts";
import { SpellingIndex } from "../../../shared/parse/spelling-index.ts";

const text = fc.string({ unit: fc.constantFrom(..."abcé"), maxLength: 9 });

test.each([
  ["no edit", () => 0],
  ["one edit", () => 1],
  ["three edits", () => 3],
  ["an edit for every third letter", (length) => Math.floor(length / 3)],
])("with %s it finds what comparing all pairs does", (_, editsFor) => {
  const property = fc.property(
    fc.array(text, { maxLength: 40, size: "max" }),
    fc.nat(4),
    (texts, minLength) => {
      const index = new SpellingIndex(texts, editsFor);
      const isWanted = (other) => other % 5 !== 0;
      for (const [position, one] of texts.entries()) {
        const isNear = (other) => editDistance(one, other, undefined, 2) <= editsFor(other.length);
        const expected = texts.flatMap((other, at) =>
          at !== position && isWanted(at) && other.length >= minLength && isNear(other) ? at : [],
        );
        expect([...index.near(position, minLength, isWanted)].sort((a, b) => a - b)).toEqual(expected);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
