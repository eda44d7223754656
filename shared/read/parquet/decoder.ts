import { initSync, ParquetFile, readParquet, readSchema } from "parquet-wasm/esm";
import { footerStart } from "./footer.ts";
import type { ParquetDecoder } from "./read.ts";

const [RESERVED_PER_BYTE, MAX_RESERVED_BYTES] = [4, 2 ** 29];

/** The decoder on this thread. */
export class WasmDecoder implements ParquetDecoder {
  #file: Uint8Array = new Uint8Array(0);

  async open(file: Uint8Array, program: BufferSource) {
    this.#file = file;
    const { __wbindgen_malloc: allocate, __wbindgen_free: free } = initSync({ module: program });
    // It would grow its memory in small steps, each of which is slow. Memory that stays unused costs nothing.
    const reserved = Math.min(MAX_RESERVED_BYTES, RESERVED_PER_BYTE * file.length);
    free(allocate(reserved, 1), reserved, 1);
    return {
      schema: readSchema(file.subarray(footerStart(file))).intoIPCStream(),
      groupRows: await rowsOfGroups(file),
    };
  }

  async decode(rowGroups: number[], batchSize: number): Promise<Uint8Array[]> {
    // A panic in the library's asynchronous calls cannot be caught.
    const table = readParquet(this.#file, { rowGroups, batchSize });
    const batches = table.recordBatches();
    table.free();
    return batches.map((batch) => batch.intoIPCStream());
  }
}

async function rowsOfGroups(file: Uint8Array): Promise<number[]> {
  // A real Blob would copy the whole file, of which the decoder asks only for the end.
  const lazy = {
    size: file.length,
    slice: (from: number, to: number) => new Blob([file.slice(from, to)]),
  };
  const parquet = await ParquetFile.fromFile(lazy as Blob);
  const groups = parquet.metadata().rowGroups();
  parquet.free();
  return groups.map((group) => group.numRows());
}
