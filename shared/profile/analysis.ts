import { sum } from "../basics/lists.ts";
import type { Progress } from "../basics/progress.ts";
import type { ColumnType } from "../parse/types.ts";
import type { ReadSettings } from "../read/settings.ts";
import type { SourceColumn } from "../read/table.ts";
import { type SpillStore, spilled } from "../table/spill.ts";
import { StringDictionary } from "../table/string-dictionary.ts";
import { type BasicProfile, basicProfileOf } from "./basic.ts";
import { statisticsOf } from "./statistics.ts";
import { bestParses, type CandidateParse } from "./typing.ts";

/** The column worker's share of the text. It is under half because its columns must be copied to it. */
const HANDED_SHARE = 0.4;

/** All that can be worked out from one column without the others, which is most of the work of profiling. */
export interface ColumnAnalysis {
  basic: BasicProfile;
  parses: CandidateParse[];
}

export interface AnalysisWorker {
  analyze(...given: Parameters<typeof analyzeColumn>): Promise<ColumnAnalysis>;
}

export interface AnalysisServices {
  progress: Progress;
  columnWorker?: AnalysisWorker;
  spill?: SpillStore;
}

export function analyzeColumn(
  column: SourceColumn,
  chosen: ColumnType | undefined,
  settings: ReadSettings,
): ColumnAnalysis {
  const basic = basicProfileOf(column);
  const parses = bestParses({ ...column, ...basic }, chosen, settings);
  return {
    basic,
    parses: parses.map((parse) => ({ ...parse, statistics: statisticsOf(parse, column) })),
  };
}

export async function analyzeColumns(
  columns: readonly SourceColumn[],
  chosen: ReadonlyMap<SourceColumn, ColumnType>,
  settings: ReadSettings,
  { progress, columnWorker, spill }: AnalysisServices,
): Promise<ColumnAnalysis[]> {
  const handed = columnWorker ? shareOf(columns, spill?.room) : new Set();
  const theirs = columns.map((column) =>
    handed.has(column) ? columnWorker?.analyze(column, chosen.get(column), settings) : undefined,
  );
  const ours = new Map<SourceColumn, ColumnAnalysis>();
  for (const column of columns.filter((candidate) => !handed.has(candidate))) {
    await progress({ label: "Profiling columns", done: ours.size / (columns.length - handed.size) });
    ours.set(column, spilled(analyzeColumn(column, chosen.get(column), settings), spill));
  }
  return (await Promise.all(theirs)).map((sent, at) =>
    sent ? received(sent) : (ours.get(columns[at]) as ColumnAnalysis),
  );
}

/** The columns with the most text, up to the column worker's share. They are copied, so there must be room for that. */
function shareOf(columns: readonly SourceColumn[], room = Infinity): Set<SourceColumn> {
  const weightOf = ({ texts }: SourceColumn) => texts.bytes.length;
  const total = sum(columns.map(weightOf));
  let left = total + sum(columns.map(({ codes }) => codes.byteLength)) < room / 2 ? HANDED_SHARE * total : -1;
  const share = new Set<SourceColumn>();
  for (const column of columns.toSorted((a, b) => weightOf(b) - weightOf(a))) {
    if (weightOf(column) > left) continue;
    left -= weightOf(column);
    share.add(column);
  }
  return share;
}

function received({ basic, parses }: ColumnAnalysis): ColumnAnalysis {
  const outlines = { ...basic.outlines, texts: StringDictionary.from(basic.outlines.texts) };
  return { basic: { ...basic, outlines }, parses };
}
