import * as z from "zod";
import { list } from "../../basics/wording.ts";
import { DATE_FORMATS, dateFormat, NUMBER_FORMATS, numberFormat } from "../../parse/formats.ts";
import { LONGEST_VALUE } from "../../parse/reader.ts";
import { defineRule, eachText, one } from "../definition.ts";
import { Pattern } from "../params.ts";
import { any, type Predicate } from "../predicate.ts";

const Template = z.string().min(1).max(LONGEST_VALUE);

const Format = z
  .strictObject({
    regex: Pattern.describe("Regular expression"),
    number: Template.regex(
      /[#0]|^(?:integer|grouped|money)$/,
      "must have a 0 or #, or be integer, grouped or money",
    )
      .meta({ examples: Object.keys(NUMBER_FORMATS) })
      .describe("Number format, such as #,##0.00"),
    date: Template.meta({ examples: Object.keys(DATE_FORMATS) }).describe("Date format, such as dd/MM/yyyy"),
  })
  .partial()
  .refine((format) => Object.values(format).length === 1, "needs exactly one of regex, number and date");

function fitting({ regex, number, date = "" }: z.infer<typeof Format>): Predicate {
  if (regex !== undefined) return { kind: "matches", pattern: regex, isPartial: false };
  const fits = number ? numberFormat(number) : dateFormat(date);
  return {
    kind: "local",
    what: "A number or date format",
    verdicts: ({ columns: [column] }) =>
      eachText(column, (text) => text.length <= LONGEST_VALUE && fits(text)),
  };
}

export const typeConformity = defineRule({
  type: "typeConformity",
  title: "Is written in a format",
  synonyms: ["date format", "number format"],
  about: "The text fits any of the formats.",
  dimension: "conformity",
  weight: 3,
  columns: one("text"),
  sqlLimit: "`regex` formats only",
  params: z.strictObject({ formats: z.array(Format).min(1).describe("Formats") }),
  sentence: ([column], { formats }) =>
    `${column} must be written as ${list(formats.flatMap(Object.values), "or")}`,
  predicate: ({ formats }) => any(...formats.map(fitting)),
});
