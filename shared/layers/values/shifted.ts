import { difference, indices } from "../../basics/indices.ts";
import { countBy, lazy } from "../../basics/lists.ts";
import { count, quote } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { codesWhere, codesWithAtLeast } from "../../table/column.ts";
import { contentOf } from "../content.ts";
import { quoteCell, suchAs } from "../explain.ts";

const [BLANK, WORDS, NUMBER, DATE] = [0, 1, 2, 3];
/** A column with more outlines holds free text. */
const MAX_OUTLINES = 5000;
/** One cell of its neighbour's sort is a bad value. So many in a row are a shift. */
const MIN_MISPLACED = 2;
const [LEFT, RIGHT] = [1, -1];

/** A column by the sort of each cell: blank, words, a number or a date. */
interface SortedColumn {
  column: ColumnProfile;
  usual: number;
  /** The sorts that some of its cells have. */
  sorts: Set<number>;
  sortAt(row: number): number;
  outlineAt(row: number): string;
  couldHold(outline: string): boolean;
}

/** Shifted rows get one finding, and none for each value that is out of place in them. */
export function withShiftedRows(detections: readonly Detection[], table: Profile): Detection[] {
  const shifted = shiftedRows(table);
  if (!shifted) return [...detections];
  const without = ({ flags, ...rest }: Detection): Detection => ({
    ...rest,
    flags: { ...flags, rows: difference(flags.rows, shifted.flags.rows) },
  });
  return [shifted, ...detections.map(without)];
}

/** Rows that have lost or gained a cell, so that from there on each value stands in its neighbour's column. */
function shiftedRows(table: Profile): Detection | undefined {
  const columns = table.columns.map(bySort);
  const suspectsFor = (step: number) =>
    columns.filter(
      ({ usual, sorts }, at) => sorts.has(columns[at + step]?.usual) && columns[at + step].usual !== usual,
    );
  const steps = [LEFT, RIGHT].filter((step) => suspectsFor(step).length >= MIN_MISPLACED);
  if (steps.length === 0) return undefined;

  const mixed = columns.filter(({ sorts }) => sorts.size > 1);
  const firstOdd = (row: number) =>
    mixed.find(({ usual, sortAt }) => sortAt(row) !== usual && sortAt(row) !== BLANK);
  // A row with too few or too many fields has its own finding.
  const told = new Set([...table.flaws.shortRows, ...table.flaws.longRows]);
  const rows = indices(table.rows, (row) => {
    const first = firstOdd(row);
    return (
      first !== undefined &&
      !told.has(row) &&
      steps.some((step) => isShifted(columns, columns.indexOf(first), row, step))
    );
  });
  if (rows.length === 0) return undefined;
  return {
    layer: "values",
    kind: "damaged",
    subject: "shifted",
    columns: [],
    importance: "high",
    dimension: "consistency",
    flags: { rows, columns: [] },
    seen: contentOf(table.columns),
    explain(left, cite) {
      const { column } = firstOdd(left[0]) ?? mixed[0];
      return {
        headline: `${count(left.length, "row seems", "rows seem")} to be shifted by a column`,
        example: `${suchAs(left)}${cite(left[0])}, where ${quote(column.name)} holds ${quoteCell(column, left[0])}.`,
      };
    },
  };
}

function isShifted(columns: readonly SortedColumn[], first: number, row: number, step: number): boolean {
  let misplaced = 0;
  for (let at = first; at < columns.length; at++) {
    const sort = columns[at].sortAt(row);
    if (sort === BLANK) continue;
    const home = columns[at + step];
    if (sort === home?.usual && home.couldHold(columns[at].outlineAt(row)))
      misplaced += Number(sort !== columns[at].usual);
    // The cell that pushed the others to the right may be anything.
    else if (step === LEFT || at > first) return false;
  }
  return misplaced >= MIN_MISPLACED;
}

function bySort(column: ColumnProfile): SortedColumn {
  const { outlines, codes, placeholders } = column;
  const outlineAt = (row: number) => outlines.texts.at(outlines.ofCode[codes[row]]);
  if (outlines.texts.size > MAX_OUTLINES)
    return {
      column,
      usual: WORDS,
      sorts: new Set([WORDS]),
      sortAt: () => WORDS,
      outlineAt,
      couldHold: () => true,
    };
  const inUse = lazy(
    () => new Set(codesWithAtLeast(outlines, 2).map((outline) => outlines.texts.at(outline))),
  );
  const byOutline = outlines.texts.all().map(sortOf);
  const filled = codesWhere(outlines, (outline) => byOutline[outline] !== BLANK);
  const sorts = countBy(
    filled,
    (outline) => byOutline[outline],
    (outline) => outlines.counts[outline],
  ).map(([sort]) => sort);
  return {
    column,
    usual: sorts.at(0) ?? BLANK,
    sorts: new Set(sorts),
    outlineAt,
    couldHold: (outline) => inUse().has(outline),
    sortAt: (row) => (placeholders.includes(codes[row]) ? BLANK : byOutline[outlines.ofCode[codes[row]]]),
  };
}

function sortOf(outline: string): number {
  if (/^\s*0+([-/.])(?:0+|[Xx]{3})\1(?:00)+(?!0)/.test(outline)) return DATE;
  if (/[Xx]/.test(outline)) return WORDS;
  return outline.includes("0") ? NUMBER : BLANK;
}
