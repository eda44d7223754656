import * as z from "zod";
import { count } from "../../basics/wording.ts";
import { COLUMN_TYPES } from "../../parse/types.ts";
import { defineRule, one } from "../definition.ts";
import { Pattern } from "../params.ts";
import { compare, LENGTH } from "../predicate.ts";

const onText = { dimension: "conformity", columns: one("text") } as const;

const Length = z.strictObject({ value: z.int().min(0).describe("Characters") });

export const minLength = defineRule({
  ...onText,
  type: "minLength",
  title: "Is long enough",
  synonyms: ["minimum length"],
  about: "The text has at least that many characters (code points).",
  weight: 1,
  params: Length,
  sentence: ([column], { value }) => `${column} must have at least ${count(value, "character")}`,
  predicate: ({ value }) => compare(LENGTH, ">=", value),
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
  predicate: ({ value }) => compare(LENGTH, "<=", value),
});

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
  predicate: ({ pattern, partial }) => ({ kind: "matches", pattern, isPartial: partial }),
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
  predicate: ({ dataType }) => ({ kind: "readsAs", type: dataType }),
});
