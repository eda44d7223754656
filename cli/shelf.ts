import { tmpdir } from "node:os";
import type { Numbers, Shelf } from "../shared/table/shelf.ts";
import { explained } from "./files.ts";
import { loadMapper, type Mapper } from "./mapping.ts";
import { warn } from "./terminal.ts";

/** Of the memory: what reading may take at a time, and what finished arrays may keep. The rest is for the checks. */
const SHARES = { reading: 0.4, kept: 0.2 };
/** Smaller arrays are not worth a file. */
const LEAST_BYTES = 2 ** 16;

/**
 * Past its share of the memory, each array is written to a file that is mapped back in.
 * The system then reads what is needed and forgets the rest, and the core sees an array like any other.
 */
export function diskShelf(memory: number, load = loadMapper): Shelf {
  const known = new WeakSet<ArrayBufferLike>();
  let free = SHARES.kept * memory;
  let putAway: Shelf["put"] | undefined;
  return {
    room: SHARES.reading * memory,
    put(array) {
      if (array.byteLength < LEAST_BYTES || known.has(array.buffer)) return array;
      let kept = array;
      if (array.byteLength <= free) free -= array.byteLength;
      else {
        putAway ??= onDiskIfAble(load);
        kept = putAway(array);
      }
      known.add(kept.buffer);
      return kept;
    },
  };
}

function onDiskIfAble(load: () => Mapper): Shelf["put"] {
  try {
    return onDisk(load());
  } catch {
    warn("The table stays in memory: keeping it on disk needs Linux or macOS, and the package “koffi”.");
    return (array) => array;
  }
}

const onDisk =
  (map: Mapper) =>
  <Kept extends Numbers>(array: Kept): Kept => {
    try {
      return new (array.constructor as new (buffer: ArrayBuffer) => Kept)(map(array));
    } catch (error) {
      throw explained(`keep the table in ${tmpdir()}`, error);
    }
  };
