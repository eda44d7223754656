import * as z from "zod";
import { compareTexts } from "../../basics/lists.ts";
import type { Operand } from "../../expression/operand.ts";
import { exactAt, isLong } from "../../expression/parsed-column.ts";
import { DAY } from "../../parse/calendar.ts";
import { isNumeric } from "../../parse/types.ts";
import { isClose } from "../compare.ts";
import { isOnSameDay } from "../days.ts";
import { defineRule, pair, type ReadAs } from "../definition.ts";
import { displayTolerance, Tolerance } from "../params.ts";

const onPair = {
  dimension: "consistency",
  weight: 2,
} as const;

const readAs = (kind: ReadAs) => pair([kind], ["Column", "Compared with"]);

/** Below, at or above 0 as the first column's value is to the second's. */
function orderAt([a, b]: readonly Operand[], row: number): number {
  const [code, other] = [a.codes[row], b.codes[row]];
  if (a.type === "text") return compareTexts(a.texts.at(code), b.texts.at(other));
  const gap = a.values[code] - b.values[other];
  return gap === 0 && (isLong(a, code) || isLong(b, other)) ? exactAt(a, code).cmp(exactAt(b, other)) : gap;
}

export const equalToField = defineRule({
  ...onPair,
  type: "equalToField",
  columns: readAs("alike"),
  title: "Equals another column",
  about:
    "The two are equal, read as the first's kind: number, time or text. Between times the tolerance is in days.",
  params: z.strictObject({ tolerance: Tolerance }),
  sentence: ([a, b], { tolerance }) => `${a} must equal ${b}${displayTolerance(tolerance)}`,
  rows: ({ columns, columns: [a, b] }, { tolerance }) => ({
    passes(row) {
      if (tolerance === 0 || a.type === "text") return orderAt(columns, row) === 0;
      const [code, other] = [a.codes[row], b.codes[row]];
      return isNumeric(a.type)
        ? isClose(a.values[code], b.values[other], tolerance, () => exactAt(a, code).minus(exactAt(b, other)))
        : Math.abs(a.values[code] - b.values[other]) <= Math.round(tolerance * DAY);
    },
  }),
});

const ordered = (type: string, word: "greater" | "less", synonyms: string[]) =>
  defineRule({
    ...onPair,
    type,
    columns: readAs("ordered"),
    title: `Is ${word} than another column`,
    synonyms,
    about: `The first is ${word}, both read as the first's kind: number, time or text.`,
    params: z.strictObject({ inclusive: z.boolean().default(false).describe("They may be equal") }),
    sentence: ([a, b], { inclusive }) => `${a} must be ${word} than ${inclusive ? "or equal to " : ""}${b}`,
    rows: ({ columns }, { inclusive }) => ({
      passes(row) {
        const order = orderAt(columns, row);
        const isBeyond = word === "greater" ? order > 0 : order < 0;
        return isBeyond || (inclusive && (order === 0 || isOnSameDay(columns[0], columns[1], row)));
      },
    }),
  });

export const greaterThanField = ordered("greaterThanField", "greater", ["after", "later"]);
export const lessThanField = ordered("lessThanField", "less", ["before", "earlier"]);
