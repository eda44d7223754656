import { randomUUID } from "node:crypto";
import { realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Writes the whole file or leaves it as it was. Refuses to replace any of the `opened` files. */
export async function saveFile(path: string, bytes: Uint8Array, opened: Iterable<string>): Promise<void> {
  const replaced = await identity(path);
  if (replaced && (await Promise.all([...opened].map(identity))).includes(replaced)) {
    throw new Error("Assay never replaces a file that it has opened. Choose another name.");
  }
  // A file that is replaced keeps its permissions, and a link to it stays a link.
  const target = replaced ? await realpath(path) : path;
  const mode = replaced ? (await stat(target)).mode : undefined;
  const draft = join(dirname(target), `.assay-${randomUUID()}.tmp`);
  try {
    await writeFile(draft, bytes, { flag: "wx", flush: true, mode });
    await rename(draft, target);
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
