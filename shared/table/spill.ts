import { StringDictionary } from "./string-dictionary.ts";

export type Numbers = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** Where a host spills the arrays of a table that would not fit in memory. */
export interface SpillStore {
  /** The bytes of memory that reading may take at a time. */
  room: number;
  /** Gives the same numbers, perhaps from disk. They must not be changed afterwards. */
  put<Kept extends Numbers>(array: Kept): Kept;
}

/** A column, or a part of one, with all its arrays in the spill store. */
export function spilled<Whole>(whole: Whole, spill: SpillStore | undefined): Whole {
  if (!spill) return whole;
  const put = (part: unknown): unknown => {
    if (ArrayBuffer.isView(part)) return spill.put(part as Numbers);
    if (part instanceof StringDictionary)
      return new StringDictionary(spill.put(part.bytes), spill.put(part.offsets));
    if (Array.isArray(part)) return part.map(put);
    if (part?.constructor !== Object) return part;
    return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, put(value)]));
  };
  return put(whole) as Whole;
}
