import { formatNumber, quote } from "../basics/wording.ts";
import type { Reading, ReadSettings, SkippedLine } from "../read/settings.ts";
import { SKIP_REASONS } from "../read/table.ts";

// What the user can say about a file's lines, as changes to the plan's reading.

type LineList = "dataLines" | "skipLines";

export interface LineChoice {
  title: string;
  change: ReadSettings;
}

const ABOVE_THE_ROWS = [SKIP_REASONS.above, SKIP_REASONS.upperHeader];
/** These never reach the step that asks the plan. */
const BEYOND_APPEAL = [
  SKIP_REASONS.empty,
  SKIP_REASONS.comment,
  SKIP_REASONS.broken,
  SKIP_REASONS.upperHeader,
];

/** Only a file with a header row to find has lines that may be no records. */
export const canSkipLines = ({ headerRow, strict }: Reading): boolean => headerRow !== undefined && !strict;

function without(settings: ReadSettings, list: LineList, label: string): ReadSettings {
  const rest = settings[list]?.filter((other) => other !== label);
  return { [list]: rest?.length ? rest : undefined };
}

/** Puts a label on one list, and takes it off the other. */
export const withLabel = (settings: ReadSettings, list: LineList, label: string): ReadSettings => ({
  ...without(settings, list === "dataLines" ? "skipLines" : "dataLines", label),
  [list]: [...new Set([...(settings[list] ?? []), label])],
});

/** The ways to overrule the skipping of a line. */
export function choicesOn({ line, reason, label }: SkippedLine, settings: ReadSettings): LineChoice[] {
  if (label === undefined) return [];
  const asData = { title: "This is data", change: withLabel(settings, "dataLines", label) };
  const asHeader = { title: "The header is here", change: { headerRow: line } };
  const canBeHeader = ABOVE_THE_ROWS.includes(reason) || reason === SKIP_REASONS.header;
  return [BEYOND_APPEAL.includes(reason) ? [] : asData, canBeHeader ? asHeader : []].flat();
}

/** What the user has said about lines, each with the change that takes it back. */
export function choicesMade(settings: ReadSettings): LineChoice[] {
  const listed = (list: LineList, verdict: string) =>
    (settings[list] ?? []).map((label) => ({
      title: `${quote(label)} is ${verdict}`,
      change: without(settings, list, label),
    }));
  const header = settings.headerRow
    ? [
        {
          title: `The header is on line ${formatNumber(settings.headerRow)}`,
          change: { headerRow: undefined },
        },
      ]
    : [];
  return [...header, ...listed("dataLines", "data"), ...listed("skipLines", "no data")];
}
