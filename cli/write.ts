import { randomUUID } from "node:crypto";
import { mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

// The desktop shell saves files through this too. Libraries for atomic writes take no streams, and an export may be
// larger than a buffer.

export type Content =
  string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** The file is there whole or not at all, even if the process is killed or the disk fills. */
export async function writeWhole(path: string, content: Content): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A device or a pipe, such as /dev/stdout, must be written to rather than replaced.
  if (existing && !existing.isFile()) return writeFile(path, content);
  const target = existing ? await realpath(path) : path;
  const draft = join(dirname(target), `.assay-${randomUUID()}.tmp`);
  await mkdir(dirname(target), { recursive: true });
  try {
    await writeFile(draft, content, { flush: true, mode: existing?.mode });
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Whether a path leads, by any link or letter case, to one of some files. */
export async function isAnyOf(path: string, others: Iterable<string>): Promise<boolean> {
  const identityOf = (file: string) =>
    stat(file, { bigint: true }).then(
      (stats) => stats.isFile() && `${stats.dev} ${stats.ino}`,
      () => false,
    );
  const identity = await identityOf(path);
  return identity !== false && (await Promise.all([...others].map(identityOf))).includes(identity);
}
