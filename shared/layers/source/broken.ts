import { formatNumber } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import type { Profile } from "../../profile/profile.ts";
import { ZEROED } from "../../read/table.ts";
import { rowsWith } from "../../table/column.ts";
import type { Context } from "../layer.ts";
import { ofSource } from "./detection.ts";

/** A shorter table may have been typed by hand, with a slip in its last line. */
const MIN_ROWS = 200;
/** A cell that was cut may have had line breaks, each of which now starts a row. */
const LAST_ROWS = 20;

/** Rows that are lost cannot be counted, so a file that was cut or partly wiped fails whatever its score. */
export function brokenFile({ table, fingerprint }: Context): Detection | undefined {
  const zeroed = zeroedLine(table);
  const line = zeroed ?? (isCutShort(table) ? table.flaws.openLine : undefined);
  if (line === undefined) return undefined;
  return {
    ...ofSource("brokenFile"),
    isFatal: true,
    reach: 3,
    seen: fingerprint,
    explain: () => ({
      headline: zeroed
        ? "Part of the file has been overwritten with zero bytes"
        : "The file ends in the middle of a record",
      example: `, in line ${formatNumber(line)}. Rows are probably lost, so copy or export it again.`,
    }),
  };
}

function zeroedLine({ columns, lines, flaws, read }: Profile): number | undefined {
  if (read.format !== "csv") return flaws.zeroedLine;
  for (const column of columns.filter(({ outlines }) => outlines.texts.bytes.includes(0))) {
    const rows = rowsWith(
      column,
      codesByOutline(column.outlines, (outline) => outline.includes(ZEROED)),
    );
    if (rows.length > 0) return lines[rows[0]];
  }
  return undefined;
}

/** The last record has no line break, and is broken in a way that the others are not. */
function isCutShort({
  rows,
  lines,
  flaws: { openLine, badLines, shortRows, unclosedQuotes },
}: Profile): boolean {
  if (rows < MIN_ROWS || openLine === undefined) return false;
  if (badLines.at(-1) === openLine) return true;
  const broken = [...shortRows, ...unclosedQuotes];
  return (
    lines[rows - 1] === openLine &&
    broken.includes(rows - 1) &&
    broken.every((row) => row >= rows - LAST_ROWS)
  );
}
