import { maxBy, sum } from "../basics/lists.ts";
import type { Progress } from "../basics/progress.ts";
import type { ColumnType } from "../parse/types.ts";
import type { ReadSettings } from "../read/settings.ts";
import type { SourceColumn } from "../read/table.ts";
import { type SpillStore, spilled } from "../table/spill.ts";
import { StringDictionary } from "../table/string-dictionary.ts";
import { type BasicProfile, basicProfileOf } from "./basic.ts";
import { statisticsOf } from "./statistics.ts";
import { bestParses, type CandidateParse } from "./typing.ts";

/** Copying a column to a worker takes the main thread this share of the time that analyzing it would. */
const COST_OF_COPYING = 0.25;
/** A column with less text is analyzed sooner than it is sent. */
const MIN_BYTES_TO_HAND = 2 ** 18;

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
  workers?: readonly AnalysisWorker[];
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
  { progress, workers = [], spill }: AnalysisServices,
): Promise<ColumnAnalysis[]> {
  const handed = sharedOut(columns, workers, spill?.room);
  const theirs = columns.map((column) => handed.get(column)?.analyze(column, chosen.get(column), settings));
  const ours = new Map<SourceColumn, ColumnAnalysis>();
  for (const column of columns.filter((candidate) => !handed.has(candidate))) {
    await progress({ label: "Profiling columns", done: ours.size / (columns.length - handed.size) });
    ours.set(column, spilled(analyzeColumn(column, chosen.get(column), settings), spill));
  }
  return (await Promise.all(theirs)).map((sent, at) =>
    sent ? received(sent) : (ours.get(columns[at]) as ColumnAnalysis),
  );
}

/** Each column in turn, the one with most text first, goes to the thread with least to do. Copies must have room. */
function sharedOut(columns: readonly SourceColumn[], workers: readonly AnalysisWorker[], room = Infinity) {
  const handed = new Map<SourceColumn, AnalysisWorker>();
  const weightOf = ({ texts }: SourceColumn) => texts.bytes.length;
  if (sum(columns.map((column) => weightOf(column) + column.codes.byteLength)) >= room / 2) return handed;
  const loads = workers.map((worker) => ({ worker, load: 0 }));
  let own = 0;
  for (const column of columns.toSorted((a, b) => weightOf(b) - weightOf(a))) {
    const [weight, idlest] = [weightOf(column), maxBy(loads, ({ load }) => -load)];
    if (idlest && idlest.load <= own && weight >= MIN_BYTES_TO_HAND) {
      handed.set(column, idlest.worker);
      idlest.load += weight;
      own += COST_OF_COPYING * weight;
    } else own += weight;
  }
  return handed;
}

function received({ basic, parses }: ColumnAnalysis): ColumnAnalysis {
  const outlines = { ...basic.outlines, texts: StringDictionary.from(basic.outlines.texts) };
  return { basic: { ...basic, outlines }, parses };
}
