import * as z from "zod";
import { DAY } from "../../parse/calendar.ts";
import { isNumeric } from "../../parse/types.ts";
import { defineRule, pair, type ReadAs } from "../definition.ts";
import { displayTolerance, Tolerance } from "../params.ts";
import { all, any, compare } from "../predicate.ts";

const onPair = {
  dimension: "consistency",
  weight: 2,
} as const;

const readAs = (kind: ReadAs) => pair([kind], ["Column", "Compared with"]);

export const equalToField = defineRule({
  ...onPair,
  type: "equalToField",
  columns: readAs("alike"),
  title: "Equals another column",
  about:
    "The two are equal, read as the first's kind: number, time or text. Between times the tolerance is in days.",
  params: z.strictObject({ tolerance: Tolerance }),
  sentence: ([a, b], { tolerance }) => `${a} must equal ${b}${displayTolerance(tolerance)}`,
  predicate({ tolerance }, { columns: [{ type }] }) {
    if (tolerance === 0 || type === "text") return { kind: "ordered", operator: "=" };
    if (isNumeric(type)) return { kind: "near", to: "second", tolerance };
    const most = Math.round(tolerance * DAY);
    return all(compare({ kind: "elapsed" }, ">=", -most), compare({ kind: "elapsed" }, "<=", most));
  },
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
    predicate({ inclusive }) {
      const operator = word === "greater" ? ">" : "<";
      return inclusive
        ? any({ kind: "ordered", operator: `${operator}=` }, { kind: "sameDay" })
        : { kind: "ordered", operator };
    },
  });

export const greaterThanField = ordered("greaterThanField", "greater", ["after", "later"]);
export const lessThanField = ordered("lessThanField", "less", ["before", "earlier"]);
