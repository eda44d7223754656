import * as z from "zod";
import { count } from "../../basics/wording.ts";
import { relation, sql } from "../../engine/sql.ts";
import { Formula } from "../../expression/compile.ts";
import { explaining } from "../../expression/complaints.ts";
import type { Operand } from "../../expression/operand.ts";
import { hasRepeats } from "../../expression/relation.ts";
import { COLUMN_TYPES } from "../../parse/types.ts";
import { defineRule, eachValue, one, type RowVerdicts, type Subject } from "../definition.ts";
import { asPatternSeesIt } from "../masking.ts";
import { Pattern } from "../params.ts";

const onText = { dimension: "conformity", columns: one("text") } as const;

const Length = z.strictObject({ value: z.int().min(0).describe("Characters") });

/** Every byte of UTF-8 starts a code point, unless it is 10xxxxxx. */
function codePointsAt({ texts: { bytes, offsets } }: Operand, code: number): number {
  let points = 0;
  for (let at = offsets[code]; at < offsets[code + 1]; at++) if (bytes[at] >> 6 !== 0b10) points++;
  return points;
}

export const minLength = defineRule({
  ...onText,
  type: "minLength",
  title: "Is long enough",
  synonyms: ["minimum length"],
  about: "The text has at least that many characters (code points).",
  weight: 1,
  params: Length,
  sentence: ([column], { value }) => `${column} must have at least ${count(value, "character")}`,
  rows: ({ columns: [column] }, { value }) =>
    eachValue(column, (code) => codePointsAt(column, code) >= value),
});

export const maxLength = defineRule({
  ...onText,
  type: "maxLength",
  title: "Is short enough",
  synonyms: ["maximum length"],
  about: "The text has at most that many characters (code points).",
  weight: 1,
  params: Length,
  sentence: ([column], { value }) => `${column} must have at most ${count(value, "character")}`,
  rows: ({ columns: [column] }, { value }) =>
    eachValue(column, (code) => column.texts.lengthAt(code) <= value || codePointsAt(column, code) <= value),
});

/** The user's patterns run in DuckDB's RE2, which takes linear time whatever they are. */
export async function matching(
  { columns: [column], scope, rows }: Subject,
  pattern: string,
  isPartial = false,
): Promise<RowVerdicts> {
  const matches = isPartial ? sql`regexp_matches` : sql`regexp_full_match`;
  const masked = asPatternSeesIt(column, pattern);
  if (!hasRepeats(masked)) {
    const formula = Formula.of((nameOf) => sql`${matches}(${nameOf(column)}, ${pattern})`);
    return { passes: await scope.scan.truths(formula, rows) };
  }
  const { isMatch } = await explaining({ operands: [] }, () =>
    scope.engine.numbers<"isMatch">(
      sql`SELECT ${matches}(text, ${pattern}) AS "isMatch" FROM ${relation({ text: masked.texts })}`,
    ),
  );
  return eachValue(masked, (code) => isMatch[code] === 1);
}

export const matchesPattern = defineRule({
  ...onText,
  type: "matchesPattern",
  title: "Matches a pattern",
  synonyms: ["regular expression", "regex"],
  about: "The whole text matches the regular expression, or with `partial` any part of it.",
  weight: 3,
  params: z.strictObject({
    pattern: Pattern.describe("Regular expression"),
    partial: z.boolean().default(false).describe("It may match anywhere"),
  }),
  sentence: ([column], { pattern, partial }) =>
    `${column} must ${partial ? "hold a match for" : "match"} ${pattern}`,
  rows: (subject, { pattern, partial }) => matching(subject, pattern, partial),
});

export const isType = defineRule({
  ...onText,
  type: "isType",
  title: "Is of a type",
  synonyms: ["data type", "number", "date"],
  about: "The text reads as that type of column.",
  weight: 1,
  params: z.strictObject({ dataType: z.enum(COLUMN_TYPES).describe("Type") }),
  sentence: ([column], { dataType }) => `${column} must read as ${dataType}`,
  rows({ view, names: [name] }, { dataType }) {
    // Needing the column as this type is enough: the runner fails every value that does not parse.
    view.need(name, dataType);
    return { passes: () => true };
  },
});
