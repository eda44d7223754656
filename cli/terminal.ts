import { once } from "node:events";
import { styleText } from "node:util";
import { visible } from "../shared/basics/wording.ts";
import { caller } from "./guest.ts";

const WIDEST = 100;

type Style = Parameters<typeof styleText>[0];

export const paint = (style: Style, text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;

export const print = (...lines: string[]): void => void process.stdout.write(`${lines.join("\n")}\n`);

/** JSON escapes only the oldest control codes. A terminal obeys the others too, and those of direction. */
const harmless = (json: string) =>
  json.replace(
    /[\u007F-\u009F\u061C\u200E\u200F\u2028-\u202E\u2066-\u2069]/g,
    (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export const printJson = (value: unknown): void => print(harmless(JSON.stringify(value, null, 2)));

export const wrote = (path: string): string => `Wrote ${visible(path)}`;

/** For JSON that may be longer than a string can be. */
export async function printJsonPieces(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) {
    // A reader that has closed the pipe will never ask for more.
    if (!process.stdout.write(harmless(piece)) && !(await once(process.stdout, "drain").catch(() => false)))
      return;
  }
}

/** A message may quote a file or a plan, so only its line breaks are obeyed. */
export const harmlessLines = (message: string): string => message.split("\n").map(visible).join("\n");

export function warn(message: string): void {
  const program = caller();
  if (program) program.onWarning(message);
  else process.stderr.write(`${harmlessLines(message)}\n`);
}

/** Breaks text at spaces to fit the terminal. It may be the user's, so nothing in it is obeyed. */
export function wrap(text: string, indent: number): string {
  const width = Math.max(30, Math.min(WIDEST, process.stdout.columns || WIDEST) - indent);
  const lines = visible(text).match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "gu")) ?? [];
  return lines.join(`\n${" ".repeat(indent)}`);
}

/** Rows of text as aligned columns. */
export function tabulate(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(visible));
  const widths = cells[0].map((_, at) => cells.reduce((widest, row) => Math.max(widest, row[at].length), 0));
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at]))
      .join("  ")
      .trimEnd(),
  );
}
