import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { dist } from "../e2e/support/dist.ts";
import { scratchFolder } from "./folder.ts";

type Words = string | readonly string[];

const listOf = (words: Words) => (typeof words === "string" ? words.split(" ") : words);

/** A folder with the given files, and the built command to run in it. A text is split at its spaces. */
export function shellWith(files: Record<string, string | Uint8Array | object> = {}) {
  const folder = scratchFolder();
  const at = (name: string) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    const isReady = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(at(name), isReady ? content : JSON.stringify(content));
  }

  const start = (words: Words) =>
    spawn(process.execPath, [join(dist, "cli/assay.js"), ...listOf(words)], {
      cwd: folder,
      stdio: ["ignore", "pipe", "pipe"],
    });

  async function assay(words: Words) {
    const child = start(words);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr };
  }
  const json = async (words: Words) => JSON.parse((await assay([...listOf(words), "--json"])).stdout);
  return { folder, at, start, assay, json };
}
