import { readSync } from "node:fs";
import type { ColumnData, Columns } from "../../shared/engine/sql.ts";

// A message is copied five times on its way to the child. So it holds only the columns' sizes,
// and their bytes follow through a pipe. That is not standard input, which any module can make non-blocking.

export const COLUMN_PIPE = 4;

export type Manifest = [name: string, kind: "integers" | "doubles" | "texts", length: number][];

export const manifestOf = (columns: Columns): Manifest =>
  Object.entries(columns).map(([name, data]) =>
    "offsets" in data
      ? [name, "texts", data.offsets.length]
      : [name, data instanceof Int32Array ? "integers" : "doubles", data.length],
  );

export const bytesOf = (columns: Columns): Uint8Array[] =>
  Object.values(columns)
    .flatMap((data): ArrayBufferView[] => ("offsets" in data ? [data.offsets, data.bytes] : [data]))
    .map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength));

export const receiveColumns = (manifest: Manifest): Columns =>
  Object.fromEntries(manifest.map(([name, kind, length]) => [name, receive(kind, length)]));

function receive(kind: Manifest[number][1], length: number): ColumnData {
  if (kind !== "texts")
    return filled(kind === "integers" ? new Int32Array(length) : new Float64Array(length));
  const offsets = filled(new Uint32Array(length));
  return { offsets, bytes: filled(new Uint8Array(offsets[length - 1])) };
}

function filled<Filled extends NodeJS.ArrayBufferView>(array: Filled): Filled {
  const MAX_BYTES = 2 ** 30;
  for (let at = 0; at < array.byteLength; ) {
    const size = readSync(COLUMN_PIPE, array, at, Math.min(MAX_BYTES, array.byteLength - at), null);
    if (size === 0) throw new Error("The columns were cut short.");
    at += size;
  }
  return array;
}
