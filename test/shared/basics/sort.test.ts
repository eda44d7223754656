import { expect, test } from "vitest";
import { seededRandom } from "../../../shared/basics/hash.ts";
import { sortedNumbers } from "../../../shared/basics/sort.ts";

test.each([0, 0.5, 1])("many numbers, of which a share of %d is negative, come out in order", (share) => {
  const random = seededRandom(1);
  const numbers = Float64Array.from(
    { length: 60_000 },
    () => (random() < share ? -1 : 1) * 10 ** (40 * random() - 20),
  );
  const expected = numbers.toSorted();
  expect(sortedNumbers(numbers).findIndex((number, at) => number !== expected[at])).toBe(-1);
});
