import { DataType, type Field, Precision, TimeUnit, type Vector } from "apache-arrow";
import { DAY, isoDate, isoTimestamp } from "../../parse/calendar.ts";
import type { ColumnType } from "../../parse/types.ts";
import type { ByteList } from "../byte-list.ts";

const TICKS_PER_SECOND = {
  [TimeUnit.SECOND]: 1n,
  [TimeUnit.MILLISECOND]: 1000n,
  [TimeUnit.MICROSECOND]: 1_000_000n,
  [TimeUnit.NANOSECOND]: 1_000_000_000n,
};
/** Writers mark “forever” with days that no calendar has. They are kept as their number, and read as invalid. */
const MAX_TIMESTAMP = 8.64e15;

const [T, COLON] = [0x54, 0x3a];

type Writer = (row: number) => string | null;

export function declaredType(type: DataType): ColumnType {
  if (DataType.isDictionary(type)) return declaredType(type.dictionary);
  if (DataType.isInt(type)) return "integer";
  if (DataType.isFloat(type) || DataType.isDecimal(type)) return "decimal";
  if (DataType.isBool(type)) return "boolean";
  if (DataType.isDate(type)) return "date";
  if (DataType.isTime(type)) return "time";
  return DataType.isTimestamp(type) ? "timestamp" : "text";
}

/** Writes the values of a vector of one chunk as text, from its buffers wherever Arrow's getters would round. */
export function textWriter(vector: Vector, isInt96 = false): Writer {
  const write = valueWriter(vector, isInt96);
  if (vector.nullCount === 0) return write;
  return (row) => (vector.isValid(row) ? write(row) : null);
}

/**
 * Nearly all whole numbers and timestamps fit a double and have no fraction. Those are written without a big integer
 * or a string for each. It gives false for a value that it leaves to `textWriter`.
 */
export function quickWriter(type: DataType, stored: DataView): (row: number, list: ByteList) => boolean {
  const numberAt = (row: number) =>
    2 ** 32 * stored.getInt32(8 * row + 4, true) + stored.getUint32(8 * row, true);
  if (DataType.isInt(type) && type.bitWidth === 64)
    return (row, list) => {
      const value = numberAt(row);
      if (value >= 0 && value < 2 ** 31) list.addDigits(value);
      return value >= 0 && value < 2 ** 31;
    };
  if (!DataType.isTimestamp(type)) return () => false;
  const perSecond = Number(TICKS_PER_SECOND[type.unit]);
  return (row, list) => {
    const ticks = numberAt(row);
    const seconds = Math.round(ticks / perSecond);
    if (
      !Number.isSafeInteger(ticks) ||
      seconds * perSecond !== ticks ||
      Math.abs(seconds) * 1000 > MAX_TIMESTAMP
    )
      return false;
    list.addText(isoDate(seconds * 1000));
    addClock(list, (seconds - Math.floor(seconds / 86_400) * 86_400) | 0);
    if (type.timezone) list.addText("Z");
    return true;
  };
}

function addClock(list: ByteList, second: number): void {
  list.addTwoDigits(T, (second / 3600) | 0);
  list.addTwoDigits(COLON, ((second / 60) | 0) % 60);
  list.addTwoDigits(COLON, second % 60);
}

function valueWriter(vector: Vector, isInt96: boolean): Writer {
  const { type } = vector;
  const { values } = vector.data[0];
  if (DataType.isNull(type)) return () => null;
  if (DataType.isDecimal(type)) return (row) => decimalText(vector.get(row), type.scale);
  if (DataType.isFloat(type) && type.precision !== Precision.DOUBLE)
    return (row) => singleText(vector.get(row));
  if (DataType.isDate(type)) return (row) => dayText(Number(vector.get(row)));
  if (DataType.isTime(type)) return (row) => instantText(BigInt(values[row]), type.unit).split("T")[1];
  if (DataType.isTimestamp(type)) {
    const ticks = isInt96 && type.unit === TimeUnit.NANOSECOND ? unwrapped(vector) : values;
    const zone = type.timezone ? "Z" : "";
    return (row) => instantText(ticks[row], type.unit) + zone;
  }
  if (DataType.isInt(type)) return (row) => String(values[row]);
  if (type.children?.length) return jsonWriter(vector, isInt96);
  return (row) => {
    const value: unknown = vector.get(row);
    return value instanceof Uint8Array ? bytesText(value, DataType.isFixedSizeBinary(type)) : String(value);
  };
}

/** How often 64 bits of nanoseconds wrap around, from 1970 back to the year 1 and on to 9999. */
const WRAPS = Array.from({ length: 18 }, (_, at) => BigInt(at - 3) << 64n);

const NANOS_PER_DAY = 86_400_000_000_000n;
/** How far before midnight writers end a day: not at all, or by a second or one of its parts. */
const DAY_ENDS = [0n, 1n, 1000n, 1_000_000n, 1_000_000_000n];

const isWholeMicros = (ticks: bigint) => ticks % 1000n === 0n;
const endsDay = (ticks: bigint) => DAY_ENDS.some((rest) => (ticks + rest) % NANOS_PER_DAY === 0n);

/**
 * The decoder wraps an INT96 outside 1677 to 2262. Spark writes whole microseconds, and only the true number of
 * wraps gives those back. Among finer times, a far one is known by falling on the start or end of its day.
 */
function unwrapped(vector: Vector): ArrayLike<bigint> {
  const wrapped = Array.from(vector.data[0].values as BigInt64Array, (ticks, row) =>
    vector.isValid(row) ? ticks : 0n,
  );
  const unwrap = (ticks: bigint, isRight: (ticks: bigint) => boolean) =>
    isRight(ticks) ? ticks : ticks + (WRAPS.find((wrap) => isRight(ticks + wrap)) ?? 0n);
  const inMicros = wrapped.map((ticks) => unwrap(ticks, isWholeMicros));
  return inMicros.every(isWholeMicros) ? inMicros : wrapped.map((ticks) => unwrap(ticks, endsDay));
}

function jsonWriter(vector: Vector, isInt96: boolean): (row: number) => string {
  const { type } = vector;
  const orNull = (write: (row: number) => string) => (row: number) =>
    vector.isValid(row) ? write(row) : "null";
  const fields: Field[] = type.children ?? [];
  const children = fields.map((_, at) => vector.getChildAt(at) as Vector);
  if (children.length === 0) {
    const write = textWriter(vector, isInt96);
    const isBare = ["integer", "decimal", "boolean"].includes(declaredType(type));
    return (row) => (isBare ? String(write(row)) : JSON.stringify(write(row)));
  }
  if (DataType.isStruct(type)) {
    const writers = children.map((child) => jsonWriter(child, isInt96));
    return orNull(
      (row) => `{${writers.map((write, at) => `${JSON.stringify(fields[at].name)}:${write(row)}`).join()}}`,
    );
  }

  const { valueOffsets, stride } = vector.data[0];
  const startOf = (row: number) =>
    DataType.isFixedSizeList(type) ? row * stride : Number(valueOffsets[row]);
  const items = (row: number, write: (item: number) => string) =>
    Array.from({ length: startOf(row + 1) - startOf(row) }, (_, at) => write(startOf(row) + at)).join();
  if (!DataType.isMap(type)) {
    const write = jsonWriter(children[0], isInt96);
    return orNull((row) => `[${items(row, write)}]`);
  }
  const writeKey = textWriter(children[0].getChildAt(0) as Vector);
  const writeValue = jsonWriter(children[0].getChildAt(1) as Vector, isInt96);
  return orNull(
    (row) => `{${items(row, (item) => `${JSON.stringify(writeKey(item))}:${writeValue(item)}`)}}`,
  );
}

function decimalText(words: Uint32Array, scale: number): string {
  let unsigned = 0n;
  for (let at = words.length - 1; at >= 0; at--) unsigned = (unsigned << 32n) | BigInt(words[at]);
  const value = BigInt.asIntN(32 * words.length, unsigned);
  const digits = String(value < 0n ? -value : value).padStart(scale + 1, "0");
  return (
    (value < 0n ? "-" : "") + (scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits)
  );
}

/** The shortest text that gives the same single-precision number back. */
function singleText(value: number): string {
  for (let digits = 6; ; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (digits === 9 || Math.fround(candidate) === value) return String(candidate);
  }
}

const dayText = (timestamp: number) =>
  Math.abs(timestamp) <= MAX_TIMESTAMP ? isoDate(timestamp) : String(timestamp / DAY);

function instantText(ticks: bigint, unit: TimeUnit): string {
  const perSecond = TICKS_PER_SECOND[unit];
  const fraction = ((ticks % perSecond) + perSecond) % perSecond;
  const timestamp = Number((ticks - fraction) / perSecond) * 1000;
  if (Math.abs(timestamp) > MAX_TIMESTAMP) return String(ticks);
  return isoTimestamp(timestamp) + `.${String(perSecond + fraction).slice(1)}`.replace(/\.?0*$/, "");
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Older writers store text as plain bytes. Real binary data, UUIDs among it, is shown in hexadecimal. */
function bytesText(bytes: Uint8Array, isFixedSize: boolean): string {
  const text = decoder.decode(bytes);
  if (!/[\uFFFD\0]/.test(text)) return text;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return isFixedSize ? hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12})$/, "$1-$2-$3-$4-$5") : hex;
}
