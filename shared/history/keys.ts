import { timestampOf } from "./naming.ts";

const stamp = (timestamp: number) => new Date(timestamp).toISOString().replace(/[-:.TZ]/g, "");

let latest = 0;

/** Sorts by time, even within a millisecond, and is random enough for two processes never to share one. */
export function timeKey(now: Date): string {
  latest = Math.max(now.getTime(), latest + 1);
  return `${stamp(latest)}-${crypto.randomUUID().slice(0, 8)}`;
}

/** Run keys sort by the run's date, then by when it was checked, so a listing alone finds the runs to compare with. */
export const runKey = (date: string, now: Date): string => `${dateKey(date)}-${timeKey(now)}`;

export const dateKey = (date: string): string => stamp(timestampOf(date));

export const dateKeyOf = (key: string): string => key.split("-")[0];

/** Whether a run is of that instant, or of any time on that day. */
export const fallsOn = (key: string, date: string): boolean =>
  key.startsWith(date.includes("T") ? dateKey(date) : date.replaceAll("-", ""));

/** Leaves out the runs that a later one of the same date has superseded. The keys must be sorted. */
export const currentRevisions = (keys: readonly string[]): string[] =>
  keys.filter((key, at) => dateKeyOf(key) !== dateKeyOf(keys[at + 1] ?? ""));
