import * as z from "zod";
import { maxBy, memoize } from "../../basics/lists.ts";
import { quote } from "../../basics/wording.ts";
import { DAY } from "../../parse/calendar.ts";
import { type DateOrder, timestampForm } from "../../parse/timestamp.ts";
import { isDated } from "../../parse/types.ts";
import { DATE_ORDER_NAMES } from "../../profile/display.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import { formatDate, isDateFormat, orderOf } from "../date-format.ts";
import { defineStep, eachText, type Rewrite } from "../definition.ts";
import { Columns, chosen, inColumns } from "./texts.ts";

export const dates = defineStep({
  type: "dates",
  title: "Rewrite dates",
  params: {
    columns: Columns,
    format: z
      .string()
      .refine(isDateFormat, "must be a date format, such as yyyy-MM-dd or dd/MM/yyyy HH:mm")
      .describe("Format, such as yyyy-MM-dd"),
  },
  sentence: ({ columns, format }) => `Write the dates ${inColumns(columns)} as ${format}`,
  async run({ columns, format }, { draft }) {
    const rewrites: Rewrite[] = [];
    const notes = new Set<string>();
    for (const column of chosen(draft, columns)) {
      const name = quote(column.name);
      const typed = await draft.typed(column);
      const { order, isGuess } = orderIn(typed, draft.source.read.dateOrder ?? "mdy");
      const dateAt = datesIn(typed, order);
      if (!column.dateOrder && (isGuess || column.source.alternativeParse?.dateOrder))
        notes.add(
          `Dates in ${name} fit both orders, and were read ${DATE_ORDER_NAMES[order]}. If that is wrong, set the file's date order.`,
        );
      const unread: number[] = [];
      rewrites.push(
        eachText(column, (text, code) => {
          const { timestamp, hasZone } = dateAt(code);
          if (Number.isNaN(timestamp)) {
            if (/\d/.test(text)) unread.push(code);
            return text;
          }
          // Without its zone a time would be another one, and perhaps on another day.
          if (hasZone && !format.endsWith("Z")) {
            notes.add(`The times with a zone in ${name} stay. A format that ends in Z writes them in UTC.`);
            return text;
          }
          if (!format.includes("H") && timestamp % DAY !== 0)
            notes.add(`The dates in ${name} keep their time of day.`);
          return formatDate(timestamp, format);
        }),
      );
      if (unread.length > 0)
        notes.add(
          `In ${name}, what does not read as a date ${DATE_ORDER_NAMES[order]} stays, such as ${quote(typed.texts.at(unread[0]))}.`,
        );
      column.dateOrder = orderOf(format);
    }
    return { rewrites, notes: [...notes] };
  },
});

/** Reads each of a column's texts, also where too few are dates to give it that type. */
function datesIn({ majorityType, values, texts, outlines }: ColumnProfile, order: DateOrder) {
  const formOf = memoize((outline: number) => timestampForm(outlines.texts.at(outline), order));
  return (code: number) => {
    const form = formOf(outlines.ofCode[code]);
    const isRead = isDated(majorityType) && !Number.isNaN(values[code]);
    return {
      timestamp: isRead ? values[code] : (form?.read(texts.at(code)) ?? Number.NaN),
      hasZone: form?.hasZone,
    };
  };
}

/** The column's own order, or else the one in which more of its texts are dates. */
function orderIn(column: ColumnProfile, usual: DateOrder): { order: DateOrder; isGuess: boolean } {
  if (isDated(column.majorityType)) return { order: column.dateOrder ?? usual, isGuess: false };
  const readings = [usual, usual === "dmy" ? ("mdy" as const) : ("dmy" as const)].map((order) => {
    const dateAt = datesIn(column, order);
    const timestamps = Array.from(codesWhere(column), (code) => dateAt(code).timestamp);
    return { order, timestamps, valid: timestamps.filter((timestamp) => !Number.isNaN(timestamp)).length };
  });
  const [first, other] = readings;
  const differ = first.timestamps.some((timestamp, at) => Math.abs(timestamp - other.timestamps[at]) > 0);
  return {
    order: maxBy(readings, ({ valid }) => valid)?.order ?? usual,
    isGuess: differ && first.valid === other.valid,
  };
}
