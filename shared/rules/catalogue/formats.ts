import * as z from "zod";
import { list } from "../../basics/wording.ts";
import { DATE_FORMATS, dateFormat, NUMBER_FORMATS, numberFormat } from "../../parse/formats.ts";
import { LONGEST_VALUE } from "../../parse/reader.ts";
import { defineRule, eachText, one, type RowVerdicts } from "../definition.ts";
import { Pattern } from "../params.ts";
import { matching } from "./text.ts";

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

export const typeConformity = defineRule({
  type: "typeConformity",
  title: "Is written in a format",
  synonyms: ["date format", "number format"],
  about: "The text fits any of the formats.",
  dimension: "conformity",
  weight: 3,
  columns: one("text"),
  params: z.strictObject({ formats: z.array(Format).min(1).describe("Formats") }),
  sentence: ([column], { formats }) =>
    `${column} must be written as ${list(formats.flatMap(Object.values), "or")}`,
  async rows(subject, { formats }) {
    const verdicts: RowVerdicts[] = [];
    for (const { regex, number, date = "" } of formats) {
      const fits = number ? numberFormat(number) : dateFormat(date);
      verdicts.push(
        regex === undefined
          ? eachText(subject.columns[0], (text) => text.length <= LONGEST_VALUE && fits(text))
          : await matching(subject, regex),
      );
    }
    return { passes: (row) => verdicts.some(({ passes }) => passes(row)), decidedBy: subject.columns[0] };
  },
});
