import { quoted } from "../../basics/csv.ts";
import { HEAD_ROWS } from "../frame/frame.ts";
import { isRuler } from "../frame/kinds.ts";
import type { InputFile } from "../input.ts";
import { textLines } from "../text-lines.ts";
import type { Head } from "./head.ts";

const MIN_LINES = 3;

/** Where the columns start, if a file's first lines are aligned by spaces. */
export function alignedStarts({ bytes }: Head): number[] | undefined {
  const all = new TextDecoder()
    .decode(bytes.subarray(0, 2 ** 18))
    .split(/\r\n?|\n/)
    .slice(0, -1)
    .slice(0, HEAD_ROWS);
  const isSpacedOut = (line: string) => /\S {2}/.test(line.trim());
  // Titles and notes run across the gutters.
  const lines = all
    .slice(all.findIndex(isSpacedOut))
    .filter((line) => isSpacedOut(line) && !isRuler({ line: 0, cells: [line] }));
  if (lines.length < Math.max(MIN_LINES, 0.7 * all.filter((line) => line.trim()).length)) return undefined;

  const isGutter = (at: number) => lines.every((line) => (line[at] ?? " ") === " ");
  const isWideIn = (at: number) => lines.filter((line) => line[at - 2] === " " || line[at] === " ").length;
  const starts = [0];
  for (let at = lines[0].search(/\S/) + 1; at < lines[0].length; at++) {
    const isNamed = lines[0].slice(starts.at(-1), at).trim() !== "";
    // A single space that every line has in one place is part of a value, as between a date and its time.
    if (isGutter(at - 1) && !isGutter(at) && isNamed && isWideIn(at) > 0) starts.push(at);
  }
  return starts.length > 1 ? starts : undefined;
}

/** The same lines as comma-separated values. */
export function splitAt(file: InputFile, starts: readonly number[]): InputFile {
  const fieldsOf = (line: string) => {
    const runsAcross = starts.some((start) => start > 0 && (line[start - 1] ?? " ") !== " ");
    return runsAcross
      ? line.trim().split(/ {2,}/)
      : starts.map((start, at) => line.slice(start, starts[at + 1]).trim());
  };
  return {
    name: file.name,
    async *chunks() {
      for await (const lines of textLines(file))
        yield new TextEncoder().encode(
          lines
            .map(
              (line) =>
                `${fieldsOf(line)
                  .map((field) => quoted(field))
                  .join()}\n`,
            )
            .join(""),
        );
    },
  };
}
