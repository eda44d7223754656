import { UserError } from "../../basics/errors.ts";
import { filter, intersect } from "../../basics/indices.ts";
import type { Progress } from "../../basics/progress.ts";
import { list, quote } from "../../basics/wording.ts";
import { ColumnBuilder } from "../../table/builder.ts";
import { selectRows } from "../../table/column.ts";
import { recordsOf } from "../frame/classify.ts";
import { type Frame, fateOf, frameOf, HEAD_ROWS, noHeaderAt } from "../frame/frame.ts";
import { enforce, enforceDensity } from "../limits.ts";
import { EmptySheet, type Table, TableBuilder, type TableReader } from "../table.ts";
import { sheetWithData } from "./choose.ts";
import { blocksOf, cellsIn, headOf, strayCellsOf } from "./columns.ts";
import { fillMergedDown, Grid, type Sheet } from "./grid.ts";
import { openWorkbook } from "./open.ts";
import type { Workbook } from "./workbook.ts";

const ROWS_PER_STEP = 10_000;

const firstSheets = new WeakMap<Workbook, string | undefined>();

export const readWorkbook: TableReader = async (file, options) => {
  const { settings, progress } = options;
  await progress({ label: "Opening the workbook" });
  const workbook = await openWorkbook(file);
  const sheets = workbook.sheets.map(({ name }) => name);
  if (!firstSheets.has(workbook)) firstSheets.set(workbook, await firstSheetOf(workbook, sheets, progress));
  const firstSheet = firstSheets.get(workbook);
  const name = settings.sheet === undefined ? firstSheet : namedSheet(sheets, settings.sheet);
  if (name === undefined) throw new UserError(`Its visible sheets are empty. ${listed(sheets)}`);

  const sheet = await readSheet(workbook, name, progress);
  const head = headOf(sheet, settings.headerRow);
  if (head.length === 0) throw new EmptySheet(`The sheet ${quote(name)} is empty. ${listed(sheets)}`);
  const frame = frameOf(head, settings);
  const { headerRow } = frame;
  if (headerRow > 0 && frame.names.length === 0) throw noHeaderAt(headerRow);
  const read = { format: workbook.format, sheet: name, firstSheet, sheets, headerRow };
  return recordsOf(tableOf(sheet, frame, read), frame, options);
};

async function firstSheetOf(workbook: Workbook, names: string[], progress: Progress) {
  const visible = [];
  for (const { name, isHidden } of workbook.sheets)
    if (!isHidden) visible.push({ name, head: headOf(await readSheet(workbook, name, progress, HEAD_ROWS)) });
  return sheetWithData(visible, names);
}

async function readSheet(workbook: Workbook, name: string, progress: Progress, wanted = Infinity) {
  const grid = new Grid();
  let told = 0;
  for await (const done of workbook.fill(name, grid)) {
    const rows = grid.filledRows;
    // The last row may be unfinished.
    if (rows > wanted) break;
    if (rows < told + ROWS_PER_STEP) continue;
    told = rows;
    await progress({ label: "Reading", done, rows });
  }
  return grid.finish();
}

function tableOf(sheet: Sheet, frame: Frame, read: Table["read"]): Table {
  const firstRecord = Math.max(frame.firstLine, frame.headerRow + 1);
  fillMergedDown(sheet, firstRecord);
  const positions = blocksOf(sheet).flat();
  const cells = sheet.filled.length * positions.length;
  enforce("cells", cells);
  enforceDensity(cells, sheet.cells);

  const builder = new TableBuilder();
  let nextLine = 1;
  const records = filter(sheet.filled, (slot) => {
    const line = sheet.lines[slot];
    if (line > nextLine) builder.skipped.add(nextLine, "empty", line - nextLine);
    nextLine = line + 1;
    const fate = fateOf(line, frame);
    if (fate === "row") builder.addRow(line);
    else if (fate !== "names") builder.skipped.add(line, fate, 1, cellsIn(sheet, positions, slot));
    return fate === "row";
  });

  const table = builder.build(read, []);
  const columns = positions.map((position, at) => {
    const column = sheet.columns.get(position);
    const formulas = Int32Array.from(sheet.uncalculated.get(position) ?? []);
    return {
      ...(column ? selectRows(column, records) : new ColumnBuilder().build(table.rows)),
      name: frame.names[at] ?? "",
      position,
      hasStoredNumbers: sheet.lastFractions[position] >= firstRecord,
      uncalculated: intersect(formulas, table.lines).length || undefined,
    };
  });
  return { ...table, columns, flaws: { ...table.flaws, strayCells: strayCellsOf(sheet) } };
}

function namedSheet(sheets: string[], name: string): string {
  const loosely = (sheet: string) => sheet.trim().toLowerCase() === name.trim().toLowerCase();
  const sheet = sheets.includes(name) ? name : sheets.find(loosely);
  if (sheet === undefined) throw new UserError(`It has no sheet ${quote(name)}. ${listed(sheets)}`);
  return sheet;
}

const listed = (sheets: string[]) => `Its sheets are ${list(sheets.map(quote), "and", Infinity)}.`;
