import { strToU8, Zip, ZipDeflate } from "fflate";
import { sum } from "../../basics/lists.ts";
import { freeName } from "../../basics/names.ts";
import { shorten } from "../../basics/wording.ts";
import { markup } from "../markup.ts";
import {
  contentTypes,
  rootRelations,
  type SheetEntry,
  STYLE_NUMBERS,
  STYLES,
  type Style,
  sheetRelations,
  workbookPart,
} from "./parts.ts";

// Written as a stream, row by row. The libraries that can colour cells hold a whole sheet as objects, and a million rows don't fit.

export const EXCEL_LIMITS = { rows: 1_048_576, columns: 16_384, characters: 32_767 };
/** A plain zip file cannot hold a part of 4 GB. */
const MAX_SHEET_BYTES = 2 ** 31;
const BYTES_PER_WRITE = 2 ** 16;
const LINE_POINTS = 15;
const MAX_LINES = 20;
/** Of 31 characters, which leaves room for a number. */
const TAB_LENGTH = 26;
/** Few texts have anything to escape, or spaces that a reader would drop. */
const NEEDS_CARE = /[&<>_\p{Cc}\uFFFE\uFFFF]|^\s|\s$| {2}/u;

type Value = string | number | null | undefined;

export interface Row {
  cells: readonly Value[];
  styleAt?(at: number): Style | undefined;
}

export interface Sheet {
  name: string;
  /** In characters, by column. */
  widths: readonly number[];
  /** With a head, the sheet has filters, and the head and these first columns stay in view. */
  head?: readonly string[];
  pinnedColumns?: number;
  rows: Iterable<Row>;
}

export class Workbook {
  /** The texts that were too long for a cell. */
  cutCells = 0;
  readonly #parts: Blob[] = [];
  readonly #sheets: SheetEntry[] = [];
  readonly #zip = new Zip((error, bytes) => {
    if (error) throw error;
    this.#parts.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  });

  constructor(readonly maxRows = EXCEL_LIMITS.rows) {}

  /** Rows that don't fit go on in further sheets, numbered from 2. Gives the names of all. */
  add({ name, rows, ...layout }: Sheet): string[] {
    const rest = rows[Symbol.iterator]();
    const names: string[] = [];
    for (let next = rest.next(); names.length === 0 || !next.done; ) {
      names.push(this.#tabFor(name));
      const number = this.#sheets.length + 1;
      const part = this.#open(`xl/worksheets/sheet${number}.xml`);
      let [text, bytes, count] = [sheetStart(layout), 0, 0];
      if (layout.head) text += this.#row({ cells: layout.head, styleAt: () => "head" }, ++count, layout);
      for (; !next.done && count < this.maxRows && bytes < MAX_SHEET_BYTES; next = rest.next()) {
        text += this.#row(next.value, ++count, layout);
        if (text.length < BYTES_PER_WRITE) continue;
        const encoded = strToU8(text);
        part.push(encoded);
        [text, bytes] = ["", bytes + encoded.length];
      }
      part.push(strToU8(text + sheetEnd(layout, count)), true);
      this.#sheets.push({
        name: names[names.length - 1],
        number,
        filtered: layout.head && rangeOf(layout, count),
      });
    }
    return names;
  }

  /** The workbook, with its tabs in this order. */
  finish(order: readonly string[]): Blob {
    const parts = {
      "[Content_Types].xml": contentTypes(order.length),
      "_rels/.rels": rootRelations,
      "xl/workbook.xml": workbookPart(
        order.flatMap((name) => this.#sheets.filter((sheet) => sheet.name === name)),
      ),
      "xl/_rels/workbook.xml.rels": sheetRelations(order.length),
      "xl/styles.xml": STYLES,
    };
    for (const [path, text] of Object.entries(parts)) this.#open(path).push(strToU8(text), true);
    this.#zip.end();
    return new Blob(this.#parts, {
      type: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    });
  }

  /** Excel allows few characters in a tab's name, and does not tell its case. */
  #tabFor(name: string): string {
    return freeName(
      shorten(name.replace(/[[\]:*?/\\'\p{Cc}]|_(?=x[\da-f]{4}_)/giu, " "), TAB_LENGTH),
      (tab) => this.#sheets.some((sheet) => sheet.name.toLowerCase() === tab.toLowerCase()),
    );
  }

  #open(path: string): ZipDeflate {
    const part = new ZipDeflate(path, { level: 1 });
    this.#zip.add(part);
    return part;
  }

  /** Text goes in as a string, which Excel never runs, and which keeps leading zeros and long ids. */
  #row({ cells, styleAt }: Row, number: number, { widths }: Layout): string {
    let [text, lines] = ["", 1];
    for (let at = 0; at < Math.min(cells.length, EXCEL_LIMITS.columns); at++) {
      const value = cells[at] ?? "";
      const style = styleAt?.(at) ?? (typeof value === "number" ? "number" : "text");
      if (style === "prose") lines = Math.max(lines, linesOf(String(value), widths[at]));
      const start = `<c r="${columnName(at)}${number}" s="${STYLE_NUMBERS[style]}"`;
      if (typeof value === "number") text += `${start}><v>${value}</v></c>`;
      else if (value === "") text += `${start}/>`;
      else text += `${start} t="inlineStr"><is>${this.#textElement(value)}</is></c>`;
    }
    // Not every spreadsheet fits a row to its wrapped text by itself.
    const height = lines > 1 ? ` ht="${LINE_POINTS * Math.min(lines, MAX_LINES)}" customHeight="1"` : "";
    return `<row r="${number}"${height}>${text}</row>`;
  }

  #textElement(text: string): string {
    if (text.length > EXCEL_LIMITS.characters) this.cutCells++;
    else if (!NEEDS_CARE.test(text)) return `<t>${text}</t>`;
    return `<t xml:space="preserve">${cellText(shorten(text, EXCEL_LIMITS.characters))}</t>`;
  }
}

/** Excel writes what XML cannot hold as `_x0000_`, so text that looks like that needs it too. */
export function cellText(text: string): string {
  const spelt = text.replace(
    /(?![\t\n])\p{Cc}|[\uFFFE\uFFFF]|_(?=x[\da-f]{4}_)/giu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
  return markup`${spelt}`.text;
}

const linesOf = (text: string, width: number) =>
  sum(text.split("\n").map((line) => Math.ceil(line.length / width)));

export const columnName = (at: number): string =>
  (at >= 26 ? columnName(Math.floor(at / 26) - 1) : "") + String.fromCharCode(65 + (at % 26));

type Layout = Omit<Sheet, "name" | "rows">;

function sheetStart({ widths, head, pinnedColumns = 0 }: Layout): string {
  const corner = `topLeftCell="${columnName(pinnedColumns)}2" activePane="${pinnedColumns ? "bottomRight" : "bottomLeft"}"`;
  const pane = head ? `<pane xSplit="${pinnedColumns}" ySplit="1" ${corner} state="frozen"/>` : "";
  const columns = widths
    .slice(0, EXCEL_LIMITS.columns)
    .map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`);
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>
<sheetViews><sheetView workbookViewId="0" showGridLines="${head ? 1 : 0}">${pane}</sheetView></sheetViews>
<cols>${columns.join("")}</cols><sheetData>`;
}

const rangeOf = ({ widths }: Layout, rows: number) =>
  `A1:${columnName(Math.min(widths.length, EXCEL_LIMITS.columns) - 1)}${Math.max(1, rows)}`;

function sheetEnd(layout: Layout, rows: number): string {
  const range = rangeOf(layout, rows);
  return `</sheetData>${layout.head ? `<autoFilter ref="${range}"/>` : ""}<pageSetup orientation="landscape" fitToHeight="0"/>
<ignoredErrors><ignoredError sqref="${range}" numberStoredAsText="1"/></ignoredErrors></worksheet>`;
}
