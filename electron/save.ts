import { randomUUID } from "node:crypto";
import { rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** Writes the whole file or leaves it as it was. Refuses to replace any of the `opened` files. */
export async function saveFile(path: string, bytes: Uint8Array, opened: Iterable<string>): Promise<void> {
  const target = await identity(path);
  if (target && (await Promise.all([...opened].map(identity))).includes(target)) {
    throw new Error("Assay never replaces a file that it has opened. Choose another name.");
  }
  const draft = join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}`);
  try {
    await writeFile(draft, bytes, { flag: "wx", flush: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** The same for every name of a file, whatever links or letter case lead to it. */
function identity(path: string): Promise<string | undefined> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => undefined,
  );
}
