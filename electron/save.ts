import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isAnyOf, writeWhole } from "../cli/write.ts";

/** Writes the whole file or leaves it as it was. Refuses to replace any of the `opened` files. */
export async function saveFile(path: string, bytes: Uint8Array, opened: Iterable<string>): Promise<void> {
  if (await isAnyOf(path, opened))
    throw new Error("Assay never replaces a file that it has opened. Choose another name.");
  await writeWhole(path, bytes);
}

/** The files in a folder. Undefined for anything else. */
export function filesIn(path: string): string[] | undefined {
  try {
    return readdirSync(path).map((name) => join(path, name));
  } catch {
    return undefined;
  }
}
