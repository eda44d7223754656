import * as z from "zod";
import { SkippedLine } from "../read/settings.ts";

// A spreadsheet may save a million empty lines below its table, so lines skipped in a row are kept as one stretch.

const Stretch = SkippedLine.extend({ last: z.int().optional() });
type Stretch = z.infer<typeof Stretch>;

export function asStretches(skipped: readonly SkippedLine[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const skip of skipped) {
    const open = stretches.at(-1);
    const goesOn = open?.reason === skip.reason && (open.last ?? open.line) === skip.line - 1;
    if (goesOn && open.text === undefined && skip.text === undefined) open.last = skip.line;
    else stretches.push({ ...skip });
  }
  return stretches;
}

const linesOf = ({ line, last = line, ...rest }: Stretch): SkippedLine[] =>
  Array.from({ length: last - line + 1 }, (_, at) => ({ line: line + at, ...rest }));

/** Reads stretches back as single lines. */
export const StoredSkips = z.array(Stretch).transform((stretches) => stretches.flatMap(linesOf));
