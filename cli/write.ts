import { writeFileSync } from "node:fs";
import { mkdir, realpath, rename, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { removeAtExit } from "./leftovers.ts";

// The desktop shell saves files through this too. Libraries for atomic writes take no streams, and an export may be
// larger than a buffer.

export type Content =
  string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** The file is there whole or not at all, even if the process is killed or the disk fills. */
export const writeWhole = (path: string, content: Content): Promise<void> => writeAll([{ path, content }]);

/** No file is replaced until all have been written. */
export async function writeAll(
  files: readonly { path: string; content: Content }[],
  wrap: (path: string, work: () => Promise<void>) => Promise<void> = (_, work) => work(),
): Promise<void> {
  const drafts: { path: string; finish(): Promise<void> }[] = [];
  const cleanUps: (() => void)[] = [];
  try {
    for (const { path, content } of files)
      await wrap(path, async () => void drafts.push({ path, finish: await draft(path, content, cleanUps) }));
    for (const { path, finish } of drafts) await wrap(path, finish);
  } finally {
    for (const cleanUp of cleanUps) cleanUp();
  }
}

/** Writes beside the file, and gives what puts that in its place. */
async function draft(path: string, content: Content, cleanUps: (() => void)[]): Promise<() => Promise<void>> {
  const existing = await stat(path).catch(() => undefined);
  // A device or a pipe, such as /dev/stdout, must be written to rather than replaced.
  if (existing && !existing.isFile() && !existing.isDirectory()) return () => writeFile(path, content);
  if (existing?.isDirectory()) throw Object.assign(new Error(`${path} is a folder`), { code: "EISDIR" });
  const descriptor = existing && descriptorOf(path);
  if (descriptor !== undefined) return () => writeThrough(descriptor, content);
  const target = existing ? await realpath(path) : path;
  const hidden = join(dirname(target), `.assay-${crypto.randomUUID()}.tmp`);
  // Windows refuses to make the root of a drive, though it is there.
  if (!(await stat(dirname(target)).catch(() => undefined)))
    await mkdir(dirname(target), { recursive: true });
  cleanUps.push(removeAtExit(hidden));
  await writeFile(hidden, content, { flush: true, mode: existing?.mode });
  return () => rename(hidden, target);
}

function descriptorOf(path: string): number | undefined {
  const [, name] = /^\/(?:dev|dev\/fd|proc\/self\/fd)\/(stdout|stderr|\d+)$/.exec(resolve(path)) ?? [];
  return name === undefined ? undefined : ({ stdout: 1, stderr: 2 }[name] ?? Number(name));
}

/** The shell has opened this file, perhaps to add to it, so the writing goes on where it stands. */
async function writeThrough(descriptor: number, content: Content): Promise<void> {
  const pieces = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
  for await (const piece of pieces) writeFileSync(descriptor, piece);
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
