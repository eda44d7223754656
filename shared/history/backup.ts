import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { parseJson } from "../basics/json.ts";
import { formatNumber } from "../basics/wording.ts";
import {
  type Address,
  Entry,
  FORMAT_VERSION,
  type HistoryStore,
  RECORD_KINDS,
  writtenByNewerAssay,
} from "./store.ts";

// A backup is JSON Lines: a header that says how many entries follow, then one entry on each line.
const Header = z.object({ format: z.literal("assay-backup"), version: z.int(), entries: z.int() });
const HEADER_BYTES = 1000;

/** Everything in a store, as one file. What cannot be read is left out, and named to `onDamaged`. */
export async function backUp(store: HistoryStore, onDamaged?: (address: Address) => void): Promise<Blob> {
  const lines: string[] = [];
  for (const dataset of await store.datasets()) {
    for (const kind of RECORD_KINDS) {
      for (const key of await store.keys(dataset, kind)) {
        const parts = await partsAt(store, { dataset, shelf: kind, key });
        if (parts) lines.push(`${JSON.stringify({ dataset, shelf: kind, key, parts })}\n`);
        else onDamaged?.({ dataset, shelf: kind, key });
      }
    }
  }
  const header = { format: "assay-backup", version: FORMAT_VERSION, entries: lines.length };
  return new Blob([`${JSON.stringify(header)}\n`, ...lines], { type: "application/jsonl" });
}

/**
 * Adds what a backup holds and the store lacks, and gives the number of entries added.
 * Nothing readable in the store is replaced, and nothing is added unless the whole backup reads.
 */
export async function restore(store: HistoryStore, backup: Blob): Promise<number> {
  const header = Header.safeParse(parseJson((await backup.slice(0, HEADER_BYTES).text()).split("\n")[0]));
  if (!header.success) throw new UserError("This file is not an Assay backup. Pick one that Assay saved.");
  if (header.data.version > FORMAT_VERSION) throw writtenByNewerAssay("This backup");

  const entries = (await linesOf(backup))
    .slice(1)
    .flatMap((line) => Entry.safeParse(parseJson(line)).data ?? []);
  if (entries.length !== header.data.entries) {
    const found = `${formatNumber(entries.length)} of its ${formatNumber(header.data.entries)} records can be read`;
    throw new UserError(
      `This backup is damaged or cut short: ${found}. Nothing was restored. Copy it again.`,
    );
  }
  const missing: Entry[] = [];
  for (const entry of entries) if (!(await partsAt(store, entry))) missing.push(entry);
  await store.put(missing);
  return missing.length;
}

async function partsAt(
  store: HistoryStore,
  { dataset, shelf: kind, key }: Address,
): Promise<Entry["parts"] | undefined> {
  const [parts] = await store.read(dataset, kind, [key]);
  return Object.keys(parts).length > 0 ? parts : undefined;
}

/** Line by line, since a large backup is longer than a string may be. */
async function linesOf(blob: Blob): Promise<string[]> {
  const lines = [""];
  for await (const text of blob.stream().pipeThrough(new TextDecoderStream())) {
    const [first, ...rest] = text.split("\n");
    lines[lines.length - 1] += first;
    for (const line of rest) lines.push(line);
  }
  return lines;
}
