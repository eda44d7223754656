import { count } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { Context } from "../layer.ts";
import { brokenFile } from "./broken.ts";
import { ofSource } from "./detection.ts";
import {
  ambiguous,
  doubtfulEncoding,
  doubtfulName,
  serialDates,
  uncalculated,
  undecodable,
} from "./doubts.ts";
import {
  badLines,
  captions,
  doubtfulHeader,
  doubtfulTotal,
  fieldCount,
  leftOut,
  oneColumn,
  oneRow,
  secondTable,
  strayCells,
  unclosedQuote,
  wrongTotal,
} from "./lines.ts";
import { repeated } from "./repeated.ts";

/** What is wrong with the file as a file. It cannot be turned off. */
export function sourceDetections(context: Context): Detection[] {
  const { table } = context;
  return [
    noRows(context),
    brokenFile(context),
    fieldCount(table),
    unclosedQuote(table),
    badLines(context),
    wrongTotal(table),
    leftOut(context),
    doubtfulHeader(table),
    captions(table),
    doubtfulTotal(table),
    secondTable(table),
    strayCells(table),
    oneColumn(table),
    oneRow(table),
    doubtfulEncoding(table),
    doubtfulName(context),
    repeated(context),
    ...table.columns.flatMap((column) => [
      undecodable(column, table),
      ambiguous(column),
      serialDates(column),
      uncalculated(column),
    ]),
  ].filter((detection) => detection !== undefined);
}

function noRows({ table, date }: Context): Detection | undefined {
  if (table.rows > 0) return undefined;
  const explanation = {
    headline: "The file has no rows",
    example: `, only the names of ${count(table.columns.length, "column")}.`,
  };
  return { ...ofSource("noRows"), reach: 5, seen: date, explain: () => explanation };
}
