import type { DraftColumn } from "../../fixes/draft.ts";
import { DAY, toSerial } from "../../parse/calendar.ts";
import { readTimestamp } from "../../parse/timestamp.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { cellText } from "../excel/workbook.ts";
import { isKeptByDouble } from "./values.ts";

/** Where a changed cell stands in a sheet. */
interface Place {
  reference: string;
  /** The cell's XML before the change. */
  old: string;
  /** That of another cell of the column, which shows how its values are stored. */
  model: string;
  dayZero: number;
}

export const attribute = (tag: string, name: string): string | undefined =>
  new RegExp(`(?:^|\\s)${name}=(["'])(.*?)\\1`).exec(tag)?.[2];

const attributeOfCell = (cell: string, name: string) => attribute(/^<c\b[^>]*/.exec(cell)?.[0] ?? "", name);

const typeOf = (cell: string) => (/<v>/.test(cell) ? (attributeOfCell(cell, "t") ?? "n") : undefined);

/** A number, date, time or truth value stays one. All else is a string, which is never run as a formula. */
export function cellOf(column: DraftColumn, row: number, { reference, old, model, dayZero }: Place): string {
  const cell = (styledLike: string, rest: string) => {
    const style = attributeOfCell(styledLike, "s");
    return `<c r="${reference}"${style ? ` s="${style}"` : ""}${rest}`;
  };
  const text = column.at(row);
  if (text === null) return cell(old, "/>");
  if (isNumber(text, column.source)) return cell(old, `><v>${text}</v></c>`);
  if (typeOf(model) === "b" && /^(?:true|false)$/i.test(text))
    return cell(old, ` t="b"><v>${Number(/true/i.test(text))}</v></c>`);
  // Only a cell that holds a date or time has a style that shows one.
  const styled = [old, model].find((held) => typeOf(held) === "n");
  const serial = serialOf(text, column.source, dayZero);
  if (styled && serial !== undefined) return cell(styled, `><v>${serial}</v></c>`);
  return cell(old, ` t="inlineStr"><is><t xml:space="preserve">${cellText(text)}</t></is></c>`);
}

const isNumber = (text: string, { majorityType, decimal }: ColumnProfile) =>
  isNumeric(majorityType) &&
  // Beside decimal commas, 1.234 is over a thousand.
  !(decimal === "," && text.includes(".")) &&
  /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text) &&
  isKeptByDouble(text);

function serialOf(text: string, { majorityType }: ColumnProfile, dayZero: number): number | undefined {
  if (majorityType === "time") {
    const time = readTimestamp(`1970-01-01 ${text}`);
    return time >= 0 ? time / DAY : undefined;
  }
  const serial = isDated(majorityType) && /^\d{4}-/.test(text) ? toSerial(readTimestamp(text)) - dayZero : 0;
  // Spreadsheets disagree about the days before March 1900.
  return serial > 60 ? serial : undefined;
}
