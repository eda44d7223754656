import { closeSync, fstatSync, openSync, readSync, type Stats } from "node:fs";
import { open, readFile, realpath, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { arrayBuffer } from "node:stream/consumers";
import { messageOf, UserError } from "../shared/basics/errors.ts";
import { hasOpenLog } from "../shared/delivery/parcel.ts";
import { fromBlob, type InputFile } from "../shared/read/input.ts";
import { type Content, isAnyOf, writeAll } from "./write.ts";

export const STANDARD_INPUT = "-";
const CHUNK_BYTES = 2 ** 20;

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: "there is no such file or folder. Check the path",
  EISDIR: "it is a folder. Name a file",
  ENOTDIR: "part of the path is a file, not a folder. Check the path",
  EEXIST: "part of the path is a file, not a folder. Check the path",
  EACCES: "permission is denied. Check who may use it",
  EPERM: "permission is denied. Check who may use it, and close it in other programs",
  EBUSY: "another program is using it. Close it there",
  EROFS: "the disk is read-only. Choose another place",
  ENOSPC: "the disk is full. Free some space",
  EDQUOT: "the disk quota is used up. Free some space",
};

export const codeOf = (error: unknown): string | undefined =>
  (error as NodeJS.ErrnoException | undefined)?.code;

/** Turns what the file system throws into a message for the user. */
export function explained(action: string, error: unknown): unknown {
  const code = codeOf(error);
  return error instanceof UserError || !code
    ? error
    : new UserError(`Cannot ${action}: ${CAUSES[code] ?? messageOf(error)}.`);
}

export async function attempt<Result>(action: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw explained(action, error);
  }
}

export function inputFile(path: string): Promise<InputFile> {
  return attempt(`read ${path}`, async () => {
    if (path === STANDARD_INPUT) return fromBlob("input", new Blob([await arrayBuffer(process.stdin)]));
    const stats = await stat(path);
    // A pipe can be read only once.
    if (!stats.isFile()) return fromBlob(basename(path), new Blob([await readFile(path)]));
    await (await open(path)).close();
    await refuseIfStale(path);
    return {
      name: basename(path),
      size: stats.size,
      chunks: () => chunksOf(path, stats),
    };
  });
}

/** SQLite keeps unfinished work in a log beside the database, without which the database is out of date. */
async function refuseIfStale(path: string): Promise<void> {
  const log = `${await realpath(path)}-wal`;
  if ((await stat(log).catch(() => undefined))?.size) throw hasOpenLog(basename(log));
}

/** All chunks share one buffer. Fresh ones, read on another thread, take several times as long. */
async function* chunksOf(path: string, atFirst: Stats): AsyncGenerator<Uint8Array> {
  const [file, buffer] = [openSync(path, "r"), new Uint8Array(CHUNK_BYTES)];
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer))
      yield buffer.subarray(0, size);
    // A file is read several times, and parts of two versions would make rows that never were.
    const now = fstatSync(file);
    if (now.size !== atFirst.size || now.mtimeMs !== atFirst.mtimeMs)
      throw new UserError("It changed while it was being read. Check it again once it is complete.");
  } finally {
    closeSync(file);
  }
}

/** Refuses outputs that are, by any name, one of the inputs or another output. */
export async function refuseToOverwrite(
  inputs: readonly string[],
  outputs: readonly string[],
): Promise<void> {
  for (const [at, output] of outputs.entries()) {
    const earlier = outputs.slice(0, at);
    if (earlier.some((other) => resolve(other) === resolve(output)) || (await isAnyOf(output, earlier)))
      throw new UserError(`${output} is given for two outputs. Choose a name for each.`);
    if (await isAnyOf(output, inputs))
      throw new UserError(`${output} is one of the files being read. Choose another name for the output.`);
  }
}

/** Writes what the user asked for. No file is replaced until all have been written. */
export const writeFiles = (...files: { path: string; content: Content }[]): Promise<void> =>
  writeAll(files, (path, write) => attempt(`write ${path}`, write));
