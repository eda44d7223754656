import { closeSync, openSync, unlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [PROT_READ, MAP_SHARED, MAP_FAILED] = [1, 1, 2n ** 64n - 1n];

/** Writes bytes to a temporary file and maps it back in, read-only. The file goes when the buffer does. */
export type Mapper = (bytes: NodeJS.ArrayBufferView) => ArrayBuffer;

/** Node has no `mmap` of its own. This throws where `koffi` is not installed, and on Windows. */
export function loadMapper(): Mapper {
  const koffi: typeof import("koffi") = createRequire(import.meta.url)("koffi");
  const system = koffi.load(null);
  const mmap = system.func("void *mmap(void *, size_t, int, int, int, long)");
  const munmap = system.func("int munmap(void *, size_t)");
  const mappings = new FinalizationRegistry<[address: unknown, size: number]>((place) => munmap(...place));

  return (bytes) => {
    const file = namelessFile();
    try {
      writeFileSync(file, bytes);
      const address = mmap(null, bytes.byteLength, PROT_READ, MAP_SHARED, file, 0);
      if (koffi.address(address) === MAP_FAILED) throw new Error(`mmap failed with error ${koffi.errno()}.`);
      const buffer = koffi.view(address, bytes.byteLength);
      mappings.register(buffer, [address, bytes.byteLength]);
      return buffer;
    } finally {
      closeSync(file);
    }
  };
}

/** It loses its name before it gets any data, so it is gone with the process, however that ends. */
function namelessFile(): number {
  const path = join(tmpdir(), `assay-${crypto.randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return file;
}
