import { lowerBound } from "../../basics/indices.ts";
import type { Fixed } from "../../fixes/apply.ts";
import { findLayout, type Layout } from "../../read/delimited/dialect.ts";
import { headOf } from "../../read/delimited/head.ts";
import { asUtf8 } from "../../read/encoding.ts";
import { concatenate, type InputFile } from "../../read/input.ts";
import { wholeFile } from "../../read/limits.ts";
import type { ReadSettings } from "../../read/settings.ts";
import { isCaptionLine, isHeaderLine } from "../../read/table.ts";
import type { CleanCopy, Piece } from "./copy.ts";
import { decode, encode, toUtf8 } from "./encode.ts";
import { lineStarts } from "./line-starts.ts";
import { RecordPatcher } from "./record.ts";
import { totalsLeftOut, untrueTotals } from "./totals.ts";

const PARTS_PER_BLOB = 10_000;
/** Shorter runs of unchanged bytes are joined, since each piece costs a write. */
const LONG_RUN = 2 ** 18;

/** A record to write anew, with its new texts by position, or without them to leave out. */
interface RecordChange {
  line: number;
  texts?: ReadonlyMap<number, string | null>;
}

/** Delimited text with nothing changed but the fixed cells and the rows taken out. Every other byte is copied. */
export async function faithfulText(
  file: InputFile,
  fixed: Fixed,
  settings: ReadSettings,
): Promise<CleanCopy> {
  const { source, draft } = fixed;
  const { encoding = "utf-8" } = source.read;
  const head = await headOf(await asUtf8(file, { encoding }), settings.headerRow);
  const layout = findLayout(head, settings) as Layout;
  const totals = untrueTotals(fixed);
  const header = headerChanges(fixed, layout.headerRow);
  const changes: RecordChange[] = [
    ...rowChanges(fixed),
    ...header.changes,
    ...totals.map((line) => ({ line })),
  ];
  changes.sort((a, b) => a.line - b.line);
  const notes = [...totalsLeftOut(totals), ...header.notes];

  const original = await wholeFile(file, "unpackedSize");
  if (changes.length === 0) return { pieces: [original], notes };
  const dropped = source.columns
    .filter((column) => !draft.columns.some((kept) => kept.source === column))
    .map(({ position = 0 }) => position);
  const copyOf = (bytes: Uint8Array<ArrayBuffer>, bytesEncoding: string) =>
    patchedText(
      bytes,
      changes,
      source.lines,
      new RecordPatcher(layout, bytesEncoding, dropped),
      layout.headerRow,
    );
  if (!encoding.startsWith("utf-16")) return { pieces: copyOf(original, encoding), notes };

  // In UTF-16 a line break is no single byte, so the file is worked on as UTF-8.
  const copy = await new Blob(copyOf(toUtf8(original, encoding), "utf-8")).arrayBuffer();
  return { pieces: [encode(decode(new Uint8Array(copy), "utf-8"), encoding)], notes };
}

function rowChanges(fixed: Fixed): RecordChange[] {
  const { source, draft, results } = fixed;
  const textsByRow = new Map<number, Map<number, string | null>>();
  if (draft.columns.length < source.columns.length)
    for (const row of draft.rows) textsByRow.set(row, new Map());
  for (const column of draft.columns)
    for (const row of fixed.changedRows(column))
      textsByRow.set(row, (textsByRow.get(row) ?? new Map()).set(column.source.position, column.at(row)));
  const captions = draft.columns.length < source.columns.length ? source.skipped.filter(isCaptionLine) : [];
  return [
    ...captions.map(({ line }) => ({ line, texts: new Map() })),
    ...Array.from(textsByRow, ([row, texts]) => ({ line: source.lines[row], texts })),
    ...results.flatMap(({ removed }) => Array.from(removed, (row) => ({ line: source.lines[row] }))),
  ];
}

/** Once the columns change, a repeated header would read as a row, and an upper one would name the wrong columns. */
function headerChanges(fixed: Fixed, headerRow: number): { changes: RecordChange[]; notes: string[] } {
  if (!fixed.hasOtherColumns) return { changes: [], notes: [] };
  const { columns } = fixed.draft;
  const renamed = columns.filter(({ name, source }) => name !== source.name);
  if (headerRow === 0)
    return {
      changes: [],
      notes: renamed.length > 0 ? ["The file has no header, so the new names are not in it."] : [],
    };
  const stale = fixed.source.skipped.filter(isHeaderLine).map(({ line }) => ({ line }));
  const named = stale.some(({ line }) => line < headerRow) ? columns : renamed;
  const texts = new Map(named.map(({ source: { position = 0 }, name }) => [position, name]));
  return {
    changes: [{ line: headerRow, texts }, ...stale],
    notes: stale.length > 0 ? ["Since the columns changed, the file now has a single header."] : [],
  };
}

/** The changes go by line. A record ends before the next row or change at the latest. */
function patchedText(
  bytes: Uint8Array<ArrayBuffer>,
  changes: readonly RecordChange[],
  rowLines: Int32Array,
  patcher: RecordPatcher,
  headerRow: number,
): Piece[] {
  const starts = lineStarts(bytes);
  const startOf = (line: number) => starts[line - 1] ?? bytes.length;
  const pieces: Piece[] = [];
  const parts: Uint8Array[] = [];
  const joinParts = () => new Blob([concatenate(parts.splice(0))]);
  let copied = 0;
  for (const [at, { line, texts }] of changes.entries()) {
    const nextLine = Math.min(
      rowLines[lowerBound(rowLines, line + 1)] ?? Infinity,
      changes[at + 1]?.line ?? Infinity,
    );
    const { lineCount, patch } = patcher.read(
      bytes.subarray(startOf(line), startOf(nextLine)),
      line === headerRow,
    );
    const unchanged = bytes.subarray(copied, startOf(line));
    if (unchanged.length >= LONG_RUN) pieces.push(joinParts(), unchanged);
    else parts.push(unchanged);
    if (texts) parts.push(...patch(texts));
    copied = startOf(texts ? nextLine : line + lineCount);
    if (parts.length > PARTS_PER_BLOB) pieces.push(joinParts());
  }
  return [...pieces, joinParts(), bytes.subarray(copied)];
}
