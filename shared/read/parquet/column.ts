import { type Data, DataType, makeData, makeVector } from "apache-arrow";
import { viewOf } from "../../basics/bytes.ts";
import type { ColumnBuilder } from "../../table/builder.ts";
import { type DictionaryColumn, recode } from "../../table/column.ts";
import { StringDictionary } from "../../table/string-dictionary.ts";
import { ByteList } from "../byte-list.ts";
import { enforce, limitOf } from "../limits.ts";
import { declaredType, quickWriter, textWriter } from "./values.ts";

const LARGEST_CELL = limitOf("cellSize");
/** Enough for most types. Memory that stays unused costs nothing. */
const TEXT_PER_BYTE = 3;
const FALSE_TRUE = new DataView(new TextEncoder().encode("falsetrue").buffer);

const isText = (type: DataType) => DataType.isUtf8(type) || DataType.isLargeUtf8(type);

/** Its values are first told apart by their stored bytes, so that text is made once for each. */
const isKeptAsStored = (type: DataType) =>
  DataType.isBinary(type) ||
  DataType.isFixedSizeBinary(type) ||
  (!DataType.isDictionary(type) && !["text", "boolean"].includes(declaredType(type)));

/** Adds a batch of a column's values, from the row `first` on. */
export function addValues(column: ColumnBuilder, first: number, data: Data, isInt96: boolean): void {
  const { type, length, values, dictionary } = data;
  const valid = data.nullCount > 0 ? data.nullBitmap : undefined;
  if (isText(type) || DataType.isBinary(type)) addSpans(column, first, length, valid, data);
  else if (dictionary?.data.length === 1 && isText(dictionary.type) && dictionary.nullCount === 0)
    addSpans(column, first, length, valid, dictionary.data[0], values);
  else if (isKeptAsStored(type)) {
    const [view, width] = [viewOf(values), data.stride * values.BYTES_PER_ELEMENT];
    for (let row = 0; row < length; row++)
      if (!valid || bitAt(valid, row)) column.setBytes(first + row, view, row * width, (row + 1) * width);
  } else if (DataType.isBool(type)) {
    for (let row = 0; row < length; row++) {
      const bit = bitAt(values, row);
      if (!valid || bitAt(valid, row)) column.setBytes(first + row, FALSE_TRUE, bit ? 5 : 0, bit ? 9 : 5);
    }
  } else {
    const write = textWriter(makeVector(data), isInt96);
    for (let row = 0; row < length; row++) {
      const text = write(row);
      enforce("cellSize", text?.length ?? 0);
      column.setText(first + row, text);
    }
  }
  column.flush();
}

/** The column with its stored values written as text. */
export function withTexts(column: DictionaryColumn, type: DataType, isInt96: boolean): DictionaryColumn {
  if (!isKeptAsStored(type)) return column;
  const { bytes, offsets, size } = column.texts;
  const valueOffsets = new Int32Array(offsets.buffer, offsets.byteOffset, offsets.length).subarray(1);
  const stored = { type, length: size - 1, data: bytes, valueOffsets };
  const write = textWriter(makeVector(makeData(stored)), isInt96);
  const writeQuickly = quickWriter(type, viewOf(bytes));
  const [list, ends] = [new ByteList(TEXT_PER_BYTE * bytes.length), new Uint32Array(size + 1)];
  for (let code = 1; code < size; code++) {
    if (!writeQuickly(code - 1, list)) list.addText(write(code - 1) ?? "");
    ends[code + 1] = list.length;
  }
  enforce("columnSize", list.length);
  const written = { ...column, texts: new StringDictionary(list.bytes.subarray(0, list.length), ends) };
  // In other types different bytes may give one text, as 0 and -0 do.
  const isOneToOne = DataType.isInt(type) || DataType.isDecimal(type) || DataType.isTimestamp(type);
  return isOneToOne ? written : recode(written, (text) => text);
}

const bitAt = (bits: Uint8Array, at: number) => (bits[at >> 3] >> (at & 7)) & 1;

/** `keys` gives each row's place among the texts, where those are a dictionary. */
function addSpans(
  column: ColumnBuilder,
  first: number,
  length: number,
  valid: Uint8Array | undefined,
  texts: Data,
  keys?: ArrayLike<number | bigint>,
): void {
  const view = viewOf(texts.values);
  const wide: Int32Array | BigInt64Array = texts.valueOffsets;
  const offsets = wide instanceof Int32Array ? wide : Int32Array.from(wide, Number);
  for (let row = 0; row < length; row++) {
    if (valid && !bitAt(valid, row)) continue;
    const at = keys ? Number(keys[row]) : row;
    if (offsets[at + 1] - offsets[at] > LARGEST_CELL) enforce("cellSize", offsets[at + 1] - offsets[at]);
    column.setBytes(first + row, view, offsets[at], offsets[at + 1]);
  }
}
