import { count, plural, quote } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { reachOfShare } from "../../findings/finalize.ts";
import { readingsOf } from "../../history/file-name.ts";
import { fromSerial, isoDate } from "../../parse/calendar.ts";
import { displayValue, wayOfReading } from "../../profile/display.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { areSerialDates } from "../../profile/roles.ts";
import { rowsWith } from "../../table/column.ts";
import { contentOf } from "../content.ts";
import { quoteCell, suchAs, valueBars, valuesIn } from "../explain.ts";
import type { Context } from "../layer.ts";
import { noteOfSource, ofSource } from "./detection.ts";

// Findings about what may have been read in the wrong way.

export function undecodable(column: ColumnProfile, { read }: Profile): Detection | undefined {
  const encoder = new TextEncoder();
  // UTF-8 is kept as the file had it, so there a replacement character that the file itself holds can be told apart.
  const isFromFile = (code: number) =>
    read.encoding === "utf-8" &&
    encoder.encode(column.texts.at(code)).join() === column.texts.bytesAt(code).join();
  const codes = codesByOutline(column.outlines, (outline) => outline.includes("\uFFFD")).filter(
    (code) => !isFromFile(code),
  );
  if (codes.length === 0 || !read.encoding) return undefined;
  return {
    ...ofSource("encoding"),
    columns: [column.name],
    flags: { rows: rowsWith(column, codes), columns: [column] },
    seen: contentOf([column]),
    explain: (rows, cite) => ({
      headline: `${valuesIn(rows, column)} ${plural(rows.length, "holds", "hold")} bytes that are not ${read.encoding}`,
      example: `${suchAs(rows)}${quoteCell(column, rows[0])} in ${cite(rows[0])}. Choose the file's encoding under “Read as”, or with read.encoding in a plan.`,
      evidence: valueBars(column, rows),
    }),
  };
}

export function ambiguous(column: ColumnProfile): Detection | undefined {
  const { alternativeParse, values, texts, dateOrder, decimal = "." } = column;
  if (!alternativeParse || column.type === "text") return undefined;
  const code = values.findIndex((value, at) => Math.abs(value - alternativeParse.values[at]) > 0);
  const parses = `${quote(texts.at(code))} could be ${displayValue(column, values[code])} or ${displayValue(column, alternativeParse.values[code])}`;
  const taken = wayOfReading(column);
  const [what, setting] = dateOrder
    ? ["dates", "date order under “Read as”, or with read.dateOrder in a plan"]
    : ["numbers", "decimal mark under “Read as”, or with read.decimal in a plan"];
  return {
    ...ofSource("ambiguous"),
    columns: [column.name],
    importance: "low",
    reach: 1,
    // Between commas, `1,352` is hardly ever a fraction.
    standing: !dateOrder && decimal === "." ? "note" : undefined,
    seen: taken,
    explain: () => ({
      headline: `The ${what} in ${quote(column.name)} can be read in two ways`,
      example: `: ${parses}. They were read ${taken}; setting the ${setting} ends the doubt.`,
    }),
  };
}

export function doubtfulEncoding({ read, flaws: { otherEncoding } }: Profile): Detection | undefined {
  if (!otherEncoding) return undefined;
  return {
    ...noteOfSource("encoding"),
    seen: `${read.encoding}`,
    explain: () => ({
      headline: `The file was read as ${read.encoding}, and could be ${otherEncoding}`,
      example: ". If its letters look wrong, choose the encoding under “Read as”.",
    }),
  };
}

/** A run that was given a day is past the doubt. One that was not is dated by the clock. */
export function doubtfulName({ fileName = "", date, past }: Context): Detection | undefined {
  const readings = readingsOf(fileName);
  if (!readings || past.runs.length === 0 || !date.includes("T")) return undefined;
  return {
    ...noteOfSource("ambiguous"),
    subject: "name",
    seen: "",
    explain: () => ({
      headline: "The file's name can be read in two ways",
      example: `: as the month ${readings.month}, or as a year of ${quote(readings.source)}. It was compared as the latest file of its dataset. Give it a date, or a dataset of its own.`,
    }),
  };
}

export function serialDates(column: ColumnProfile): Detection | undefined {
  const { statistics, name } = column;
  if (!statistics || !areSerialDates(column)) return undefined;
  return {
    ...ofSource("serialDates"),
    columns: [name],
    importance: "medium",
    reach: 2,
    seen: "",
    explain: () => ({
      headline: `${quote(name)} holds a spreadsheet's serial numbers in place of dates`,
      example: `: ${statistics.min} stands for ${isoDate(fromSerial(statistics.min))}. Set the column's type to date to check them as dates.`,
    }),
  };
}

export function uncalculated({ name, uncalculated: cells, codes }: ColumnProfile): Detection | undefined {
  if (!cells) return undefined;
  return {
    ...ofSource("uncalculated"),
    columns: [name],
    reach: reachOfShare(cells / codes.length),
    seen: "",
    explain: () => ({
      headline: `${count(cells, "formula")} in ${quote(name)} ${plural(cells, "was", "were")} never calculated`,
      example: ", and read as empty. Open the workbook in a spreadsheet and save it again.",
    }),
  };
}
