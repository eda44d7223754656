import type { CellObject, WorkBook } from "@e965/xlsx";
import { memoize } from "../../basics/lists.ts";
import type { Grid } from "./grid.ts";
import { UNCALCULATED } from "./mend.ts";
import { numberWriter } from "./numbers.ts";
import { damagedSheet, type Workbook } from "./workbook.ts";

const FIRST_ODS_SERIAL = -693_594;
const ROWS_PER_PAUSE = 256;

const ERRORS: Partial<Record<number, string>> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
  42: "#N/A",
};

/** A workbook that is held whole, as SheetJS's objects. */
export function fromSheetJs(book: WorkBook, format: Workbook["format"]): Workbook {
  const dateSystem = book.Workbook?.WBProps?.date1904 ? 1904 : 1900;
  const writerOf = memoize((code: string) =>
    numberWriter(code, dateSystem, format === "ods" ? FIRST_ODS_SERIAL : 0),
  );
  function put(
    grid: Grid,
    line: number,
    position: number,
    { t: type, v: value, z: code, w: shown }: CellObject,
  ) {
    if (type === "e") grid.setText(line, position, ERRORS[Number(value)] ?? shown ?? "#N/A");
    else if (value === UNCALCULATED) grid.markUncalculated(line, position);
    else if (typeof value === "number")
      grid.setNumber(line, position, writerOf(String(code ?? "General"))(value));
    else if (value !== undefined) grid.setText(line, position, String(value));
  }
  return {
    format,
    sheets: book.SheetNames.map((name, at) => ({
      name,
      isHidden: Boolean(book.Workbook?.Sheets?.[at]?.Hidden),
    })),
    *fill(name, grid) {
      const sheet = book.Sheets[name];
      if (!sheet) throw damagedSheet(name);
      const rows = sheet["!data"] ?? [];
      for (const [at, cells] of rows.entries()) {
        cells?.forEach((cell, position) => {
          if (cell) put(grid, at + 1, position, cell);
        });
        if (at % ROWS_PER_PAUSE === 0) yield at / rows.length;
      }
      for (const range of sheet["!merges"] ?? []) grid.merge(range);
    },
  };
}
