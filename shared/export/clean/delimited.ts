import { resized } from "../../basics/indices.ts";
import type { Fixed } from "../../fixes/apply.ts";
import { findLayout, type Layout } from "../../read/delimited/dialect.ts";
import { headOf } from "../../read/delimited/head.ts";
import { asUtf8 } from "../../read/encoding.ts";
import { concatenate, type InputFile } from "../../read/input.ts";
import { wholeFile } from "../../read/limits.ts";
import type { ReadSettings } from "../../read/settings.ts";
import { decode, encode } from "./encode.ts";
import { RecordPatcher } from "./record.ts";
import { totalsLeftOut, untrueTotals } from "./totals.ts";

const [LF, CR] = [0x0a, 0x0d];
const PARTS_PER_BLOB = 10_000;

/** Delimited text with nothing changed but the fixed cells and the rows taken out. Every other byte is copied. */
export async function faithfulText(
  file: InputFile,
  fixed: Fixed,
  settings: ReadSettings,
): Promise<{ content: Blob; notes: string[] }> {
  const { source, draft } = fixed;
  const { encoding = "utf-8" } = source.read;
  const layout = findLayout(
    await headOf(await asUtf8(file, { encoding }), settings.headerRow),
    settings,
  ) as Layout;
  const original = await wholeFile(file, "unpackedSize");
  // In UTF-16 a line break is no single byte, so the file is worked on as UTF-8.
  const isWide = encoding.startsWith("utf-16");
  const bytes = isWide ? encode(decode(original, encoding), "utf-8") : original;
  const patcher = new RecordPatcher(
    layout,
    isWide ? "utf-8" : encoding,
    source.columns.flatMap((column) =>
      draft.columns.some((kept) => kept.source === column) ? [] : (column.position ?? []),
    ),
  );
  const starts = lineStarts(bytes);
  const startOf = (line: number) => (line <= starts.length ? starts[line - 1] : bytes.length);

  const blobs: Blob[] = [];
  const parts: Uint8Array[] = [];
  let copied = 0;
  /** Puts something in the place of the record on a line, which ends before `nextLine`. */
  function replace(line: number, nextLine: number, texts: ReadonlyMap<number, string | null> | undefined) {
    const { lineCount, patch } = patcher.read(
      bytes.subarray(startOf(line), startOf(nextLine)),
      line === layout.headerRow,
    );
    parts.push(bytes.subarray(copied, startOf(line)), ...(texts ? patch(texts) : []));
    copied = startOf(texts ? nextLine : line + lineCount);
    if (parts.length > PARTS_PER_BLOB) blobs.push(new Blob([concatenate(parts.splice(0))]));
  }

  const changed = new Map<number, Map<number, string | null>>();
  for (const column of draft.columns) {
    for (const row of fixed.changedRows(column))
      changed.set(row, (changed.get(row) ?? new Map()).set(column.source.position, column.at(row)));
  }
  const renamed = draft.columns.filter((column) => column.name !== column.source.name);
  const isHeaderChanged = fixed.hasOtherColumns && layout.headerRow > 0;
  const untrue = untrueTotals(fixed);
  const others = [
    ...untrue.map((line) => ({ line, texts: undefined })),
    ...(isHeaderChanged
      ? [
          {
            line: layout.headerRow,
            texts: new Map(renamed.map(({ source: { position = 0 }, name }) => [position, name])),
          },
        ]
      : []),
  ].sort((a, b) => b.line - a.line);

  const dropsColumns = draft.columns.length < source.columns.length;
  for (let row = 0; row <= source.rows; row++) {
    const line = source.lines[row] ?? Infinity;
    for (let other = others.at(-1); other && other.line < line; other = others.at(-1)) {
      others.pop();
      replace(other.line, Math.min(line, others.at(-1)?.line ?? Infinity), other.texts);
    }
    if (row === source.rows || (draft.has(row) && !changed.has(row) && !dropsColumns)) continue;
    replace(
      line,
      Math.min(source.lines[row + 1] ?? Infinity, others.at(-1)?.line ?? Infinity),
      draft.has(row) ? (changed.get(row) ?? new Map()) : undefined,
    );
  }
  const copy = new Blob([...blobs, concatenate([...parts, bytes.subarray(copied)])]);
  const content = isWide
    ? new Blob([concatenate([encode(decode(new Uint8Array(await copy.arrayBuffer()), "utf-8"), encoding)])])
    : copy;
  const unnamed =
    renamed.length > 0 && layout.headerRow === 0
      ? ["The file has no header, so the new names are not in it."]
      : [];
  return { content, notes: [...totalsLeftOut(untrue), ...unnamed] };
}

function lineStarts(bytes: Uint8Array): Uint32Array {
  let [starts, lines] = [new Uint32Array(1024), 1];
  // A byte order mark belongs to the file, and stays when its first row goes.
  starts[0] = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte > CR || (byte !== LF && (byte !== CR || bytes[at + 1] === LF))) continue;
    if (lines === starts.length) starts = resized(starts, 2 * lines);
    starts[lines++] = at + 1;
  }
  return starts.subarray(0, lines);
}
