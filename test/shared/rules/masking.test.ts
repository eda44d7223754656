import fc from "fast-check";
import { expect, test } from "vitest";
import { relation, sql } from "../../../shared/engine/sql.ts";
import { operandFrom } from "../../../shared/expression/operand.ts";
import { asPatternSeesIt, blindRanges } from "../../../shared/rules/masking.ts";
import { cellAt } from "../../../shared/table/column.ts";
import { pack } from "../../../shared/table/string-dictionary.ts";
import { engineNamed } from "../../support/check.ts";

test.each([
  ["C[0-9]+", ["0-9", "a-z"]],
  ["[a-z0-9._]+@\\w+\\.[a-z]{2,3}", ["0-9", "a-z", "A-Z"]],
  ["[1-9]\\d*", ["a-z", "A-Z"]],
  ["0-9", ["a-z", "A-Z"]],
  ["(?i)c\\d", []],
  ["\\x41", []],
  ["[[:xdigit:]]", []],
])("%s cannot tell apart the characters of %j", (pattern, ranges) => {
  expect(blindRanges(pattern)).toEqual(ranges);
});

test("masking changes no verdict of any pattern", async () => {
  const pieces =
    "[ ] [^ ^ - 0-9 a-z A-Z [0-9] [a-z] [A-Z] 5 k K + * . | \\ \\d \\w \\b \\] {2} {1, } (?i) (?:k) é ! ~".split(
      " ",
    );
  const patterns = fc.sample(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 }), {
    seed: 1,
    numRuns: 700,
  });
  const letters = [..."0259adkzAKZ-]{}é"];
  const texts = [...letters, ...letters.flatMap((first) => letters.map((next) => first + next))];
  const column = operandFrom(texts, { name: "v", type: "text" });
  let compared = 0;
  for (const pattern of patterns.filter((candidate) => blindRanges(candidate).length > 0)) {
    const seen = asPatternSeesIt(column, pattern);
    const both = relation({ text: pack(texts), seen: pack(texts.map((_, row) => cellAt(seen, row))) });
    const differing = await engineNamed()
      .texts(
        sql`SELECT text FROM ${both} WHERE regexp_full_match(text, ${pattern}) <> regexp_full_match(seen, ${pattern})`,
      )
      .catch(() => undefined);
    if (!differing) continue;
    expect(differing.text, pattern).toEqual([]);
    compared++;
  }
  expect(compared).toBeGreaterThan(200);
});
