import { tmpdir } from "node:os";
import type { Numbers, SpillStore } from "../shared/table/spill.ts";
import { explained } from "./files.ts";
import { loadMapper, type Mapper } from "./mapping.ts";
import { warn } from "./terminal.ts";

/** Of the memory: what reading may take at a time, and what finished arrays may keep. The rest is for the checks. */
const SHARES = { reading: 0.4, kept: 0.2 };
/** Smaller arrays are not worth a file. */
const MIN_BYTES = 2 ** 16;

/**
 * Past its share of the memory, each array is written to a file that is mapped back in.
 * The system then reads what is needed and forgets the rest, and the core sees an array like any other.
 */
export function diskSpillStore(memory: number, load = loadMapper): SpillStore {
  const known = new WeakSet<ArrayBufferLike>();
  let free = SHARES.kept * memory;
  let spillToDisk: SpillStore["put"] | undefined;
  return {
    room: SHARES.reading * memory,
    put(array) {
      if (array.byteLength < MIN_BYTES || known.has(array.buffer)) return array;
      let kept = array;
      if (array.byteLength <= free) free -= array.byteLength;
      else {
        spillToDisk ??= onDiskIfAble(load);
        kept = spillToDisk(array);
      }
      known.add(kept.buffer);
      return kept;
    },
  };
}

function onDiskIfAble(load: () => Mapper): SpillStore["put"] {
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
