import { type Data, DataType, makeData, makeVector } from "apache-arrow";
import { ColumnBuilder } from "../../table/builder.ts";
import { type DictionaryColumn, groupingOf, take } from "../../table/column.ts";
import { ByteList } from "../byte-list.ts";
import { enforce, limitOf } from "../limits.ts";
import { declaredType, textWriter } from "./values.ts";

const LARGEST_CELL = limitOf("cellSize");
const FALSE_TRUE = new DataView(new TextEncoder().encode("falsetrue").buffer);
const BYTES_PER_FLUSH = 2 ** 15;

const viewOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new DataView(buffer, byteOffset, byteLength);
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
  } else addTexts(column, first, length, textWriter(makeVector(data), isInt96));
  column.flush();
}

/** The column with its stored values written as text. */
export function withTexts(column: DictionaryColumn, type: DataType, isInt96: boolean): DictionaryColumn {
  if (!isKeptAsStored(type)) return column;
  const { bytes, offsets, size } = column.texts;
  const stored = { type, length: size - 1, data: bytes, valueOffsets: Int32Array.from(offsets.subarray(1)) };
  const distinct = new ColumnBuilder();
  addTexts(distinct, 1, size - 1, textWriter(makeVector(makeData(stored)), isInt96));
  // Different bytes may give one text, as 0 and -0 do.
  const { texts, codes } = distinct.build(size);
  return texts.size === size
    ? { ...column, texts }
    : { texts, ...groupingOf(take(column.codes, codes), texts.size) };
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

function addTexts(
  column: ColumnBuilder,
  first: number,
  length: number,
  write: (row: number) => string | null,
) {
  const list = new ByteList();
  for (let row = 0; row < length; row++) {
    const text = write(row);
    if (text === null) continue;
    if (text.length > LARGEST_CELL) enforce("cellSize", text.length);
    const start = list.length;
    list.addText(text);
    column.setBytes(first + row, list.view, start, list.length);
    if (list.length < BYTES_PER_FLUSH) continue;
    column.flush();
    list.length = 0;
  }
  column.flush();
}
