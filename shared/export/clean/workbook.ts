import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { lowerBound } from "../../basics/indices.ts";
import { memoize } from "../../basics/lists.ts";
import type { Fixed } from "../../fixes/apply.ts";
import type { DraftColumn } from "../../fixes/draft.ts";
import { entriesOf } from "../../read/archive.ts";
import type { InputFile } from "../../read/input.ts";
import { limitOf, wholeFile } from "../../read/limits.ts";
import type { Reading } from "../../read/settings.ts";
import { columnName } from "../excel/workbook.ts";
import { attribute, cellOf } from "./cell.ts";
import type { CleanCopy } from "./copy.ts";
import { totalsLeftOut, untrueTotals } from "./totals.ts";

// Cells are replaced in the sheet's XML. Libraries that read and write a workbook lose what they don't understand.

const ROW = /<row\b([^>]*?)(?:\/>|>(.*?)<\/row>)/gs;
const CELL = /<c\b([^>]*?)(?:\/>|>(.*?)<\/c>)/gs;
const DAYS_FROM_1900_TO_1904 = 1462;

const positionOf = (reference: string) =>
  [...reference.replace(/\d/g, "")].reduce(
    (position, letter) => 26 * position + letter.charCodeAt(0) - 64,
    0,
  ) - 1;

/** The workbook with only the fixed cells changed. Undefined where that cannot be done, as when one holds a formula. */
export async function faithfulWorkbook(file: InputFile, fixed: Fixed): Promise<CleanCopy | undefined> {
  const { source, draft } = fixed;
  if (draft.rows.length < source.rows || fixed.hasOtherColumns) return undefined;
  // A sheet that can be read as a stream may be too long for one string.
  if ((await entriesOf(file)).some(({ size }) => size > limitOf("workbookSize"))) return undefined;
  const bytes = await wholeFile(file, "workbookSize");
  const changed = new Map<number, { column: DraftColumn; row: number }[]>();
  for (const column of draft.columns)
    for (const row of fixed.changedRows(column))
      changed.set(source.lines[row], [...(changed.get(source.lines[row]) ?? []), { column, row }]);

  const parts = unzipSync(bytes);
  const textOf = (path: string) => (parts[path] ? strFromU8(parts[path]) : "");
  // Excel refuses a workbook with macros under the name .xlsx.
  if (/workbook\.xml"[^>]*macroEnabled/.test(textOf("[Content_Types].xml"))) return undefined;
  if (changed.size === 0) return { pieces: [bytes], notes: [] };
  const book = textOf("xl/workbook.xml");
  const path = sheetPath(book, textOf("xl/_rels/workbook.xml.rels"), source.read);
  const xml = textOf(path);
  if (splitsMergedCells(xml, fixed)) return undefined;
  const dayZero = /date1904=["'](?:1|true)/.test(book) ? DAYS_FROM_1900_TO_1904 : 0;

  const modelOf = memoize((column: DraftColumn) => modelCell(xml, fixed, column));
  const untrue = untrueTotals(fixed);
  const emptied: number[] = [];
  let patchedRows = 0;
  const sheet = xml.replace(ROW, (whole, attributes: string, content = "") => {
    const line = Number(attribute(attributes, "r"));
    // A total of formulas is calculated again when the workbook is opened.
    if (untrue.includes(line) && !/<f\b/.test(content)) {
      emptied.push(line);
      return `<row${attributes}/>`;
    }
    const changes = changed.get(line);
    if (!changes) return whole;
    const cells = new Map(
      Array.from((content as string).matchAll(CELL), (cell) => [
        positionOf(attribute(cell[1], "r") ?? ""),
        cell[0],
      ]),
    );
    for (const { column, row } of changes) {
      const { position = 0 } = column.source;
      const old = cells.get(position) ?? "";
      if (/<f\b/.test(old) || cells.has(-1)) return whole;
      cells.set(
        position,
        cellOf(column, row, {
          reference: `${columnName(position)}${line}`,
          old,
          model: modelOf(column),
          dayZero,
        }),
      );
    }
    patchedRows++;
    const inOrder = [...cells].sort(([a], [b]) => a - b).map(([, cell]) => cell);
    return `<row${attributes.replace(/\sspans=(["']).*?\1/, "")}>${inOrder.join("")}</row>`;
  });
  if (patchedRows < changed.size) return undefined;

  parts[path] = strToU8(sheet);
  parts["xl/workbook.xml"] = strToU8(withRecalculation(book));
  return { pieces: [zipSync(parts) as Uint8Array<ArrayBuffer>], notes: totalsLeftOut(emptied) };
}

function sheetPath(book: string, relations: string, { sheets, sheet = "" }: Reading): string {
  const id = attribute(book.match(/<sheet\b[^>]*>/g)?.[sheets?.indexOf(sheet) ?? 0] ?? "", "\\w+:id");
  const relation = relations.match(/<Relationship\b[^>]*>/g)?.find((tag) => attribute(tag, "Id") === id);
  return (attribute(relation ?? "", "Target") ?? "").replace(/^(?:\/xl\/|\/)?/, "xl/");
}

/** A cell that is merged down is the value of several rows, and cannot show another for each. */
function splitsMergedCells(sheet: string, { source, draft }: Fixed): boolean {
  return [...sheet.matchAll(/<mergeCell\b[^>]*?ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)/g)].some(
    ([, letters, top, bottom]) => {
      const column = draft.columns.find(({ source: { position } }) => position === positionOf(letters));
      const [first, end] = [Number(top), Number(bottom) + 1].map((line) => lowerBound(source.lines, line));
      if (!column || source.lines[first] !== Number(top)) return false;
      return draft.rows.subarray(first, end).some((row) => column.at(row) !== column.at(first));
    },
  );
}

/** The XML of the first cell that holds a value of the column's type. */
function modelCell(sheet: string, { source }: Fixed, column: DraftColumn): string {
  const { codes, values, position = 0 } = column.source;
  const row = codes.findIndex((code) => Number.isFinite(values[code]));
  const reference = `${columnName(position)}${source.lines[row]}`;
  return new RegExp(`<c\\b[^>]*\\sr=["']${reference}["'][^>]*>.*?</c>`, "s").exec(sheet)?.[0] ?? "";
}

/** Formulas that use the fixed cells still hold their old results. */
function withRecalculation(book: string): string {
  if (/<calcPr\b/.test(book))
    return book
      .replace(/\sfullCalcOnLoad=(["']).*?\1/, "")
      .replace(/<calcPr\b/, '<calcPr fullCalcOnLoad="1"');
  // Excel insists on the order of the elements.
  return book.replace(
    /^.*(?:<\/(?:sheets|functionGroups|externalReferences|definedNames)>|<(?:functionGroups|definedNames)\b[^>]*\/>)/s,
    '$&<calcPr fullCalcOnLoad="1"/>',
  );
}
