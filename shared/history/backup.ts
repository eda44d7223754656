import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { parseJson } from "../basics/json.ts";
import { formatNumber } from "../basics/wording.ts";
import {
  type Address,
  addressesIn,
  Entry,
  FORMAT_VERSION,
  type HistoryStore,
  partsAt,
  writtenByNewerAssay,
} from "./store.ts";

// A backup is JSON Lines: a header that says how many entries follow, then one entry on each line.
const Header = z.object({ format: z.literal("assay-backup"), version: z.int(), entries: z.int() });
const HEADER_BYTES = 1000;

/** Everything in a store, as one file. What cannot be read is left out, and named to `onDamaged`. */
export async function backUp(store: HistoryStore, onDamaged?: (address: Address) => void): Promise<Blob> {
  const lines: string[] = [];
  for (const dataset of await store.datasets()) {
    for (const address of await addressesIn(store, dataset)) {
      const parts = await partsAt(store, address);
      if (parts) lines.push(`${JSON.stringify({ ...address, parts })}\n`);
      else onDamaged?.(address);
    }
  }
  const header = { format: "assay-backup", version: FORMAT_VERSION, entries: lines.length };
  return new Blob([`${JSON.stringify(header)}\n`, ...lines], { type: "application/jsonl" });
}

const headerOf = async (file: Blob) =>
  Header.safeParse(parseJson((await file.slice(0, HEADER_BYTES).text()).split("\n")[0]));

export const isBackup = async (file: Blob): Promise<boolean> => (await headerOf(file)).success;

/** The entries of a backup. One that cannot be read whole is refused. */
export async function readBackup(backup: Blob): Promise<Entry[]> {
  const header = await headerOf(backup);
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
  return entries;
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
