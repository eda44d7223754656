import { randomUUID } from "node:crypto";
import { closeSync, openSync, unlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Numbers, Shelf } from "../shared/table/shelf.ts";
import { explained } from "./files.ts";

/** Of the memory: what reading may take at a time, and what finished arrays may keep. The rest is for the checks. */
const SHARES = { reading: 0.4, kept: 0.2 };
/** Smaller arrays are not worth a file. */
const LEAST_BYTES = 2 ** 16;
const [PROT_READ, MAP_SHARED, MAP_FAILED] = [1, 1, 2n ** 64n - 1n];

/**
 * Past its share of the memory, each array is written to a file that is mapped back in.
 * The system then reads what is needed and forgets the rest, and the core sees an array like any other.
 */
export function diskShelf(memory: number): Shelf {
  const known = new WeakSet<ArrayBufferLike>();
  let free = SHARES.kept * memory;
  return {
    room: SHARES.reading * memory,
    put(array) {
      if (array.byteLength < LEAST_BYTES || known.has(array.buffer)) return array;
      const fits = array.byteLength <= free;
      if (fits) free -= array.byteLength;
      const kept = fits ? array : onDisk(array);
      known.add(kept.buffer);
      return kept;
    },
  };
}

function onDisk<Kept extends Numbers>(array: Kept): Kept {
  try {
    return new (array.constructor as new (buffer: ArrayBuffer) => Kept)(mapped(array));
  } catch (error) {
    throw explained(`keep the table in ${tmpdir()}`, error);
  }
}

/** It loses its name before it gets any data, so it is gone with the process, however that ends. */
function namelessFile(): number {
  const path = join(tmpdir(), `assay-${randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return file;
}

function mapped(array: Numbers): ArrayBuffer {
  // Node has no `mmap` of its own.
  const koffi: typeof import("koffi") = createRequire(import.meta.url)("koffi");
  const mmap = koffi.load(null).func("void *mmap(void *, size_t, int, int, int, long)");
  const file = namelessFile();
  try {
    writeFileSync(file, array);
    const address = mmap(null, array.byteLength, PROT_READ, MAP_SHARED, file, 0);
    if (koffi.address(address) === MAP_FAILED) throw new Error(`mmap failed with error ${koffi.errno()}.`);
    return koffi.view(address, array.byteLength);
  } finally {
    closeSync(file);
  }
}
