import { memoize, sum } from "../basics/lists.ts";
import { bytesIn } from "../basics/memory.ts";
import type { Progress } from "../basics/progress.ts";
import { shareOut } from "../basics/share-out.ts";
import { readNumber } from "../parse/number.ts";
import { readTimestamp } from "../parse/timestamp.ts";
import type { ColumnType } from "../parse/types.ts";
import type { ReadSettings } from "../read/settings.ts";
import type { SourceColumn } from "../read/table.ts";
import { type SpillStore, spilled } from "../table/spill.ts";
import { StringDictionary } from "../table/string-dictionary.ts";
import type { CountedTexts } from "./basic.ts";
import { type BasicProfile, basicProfileOf } from "./basic.ts";
import { statisticsOf } from "./statistics.ts";
import { bestParses, type CandidateParse } from "./typing.ts";

/** Roughly: to outline a byte, to parse one, to go through a text, to send a column and each of its bytes, and for a worker to get up to speed. */
const NANOSECONDS = { byte: 2, parse: 15, text: 25, message: 200_000, copy: 0.5, start: 5e7 };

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
  column: CountedTexts,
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
  const theirs = columns.map((column) => {
    const { codes: _, ...counted } = column;
    return handed.get(column)?.analyze(counted, chosen.get(column), settings);
  });
  const ours = new Map<SourceColumn, ColumnAnalysis>();
  for (const column of columns.filter((candidate) => !handed.has(candidate))) {
    await progress({ label: "Profiling columns", done: ours.size / (columns.length - handed.size) });
    ours.set(column, spilled(analyzeColumn(column, chosen.get(column), settings), spill));
  }
  return (await Promise.all(theirs)).map((sent, at) =>
    sent ? received(sent) : (ours.get(columns[at]) as ColumnAnalysis),
  );
}

/** The work goes by a column's distinct texts. Their copies must have room. */
function sharedOut(columns: readonly SourceColumn[], workers: readonly AnalysisWorker[], room = Infinity) {
  const { byte, text, parse, message, copy, start } = NANOSECONDS;
  const bytesOf = ({ texts, counts }: SourceColumn) => bytesIn([texts.bytes, texts.offsets, counts]);
  if (workers.length === 0 || sum(columns.map(bytesOf)) >= room / 2)
    return new Map<SourceColumn, AnalysisWorker>();
  const costOf = memoize(({ texts }: SourceColumn) => {
    const sample = texts.at(texts.size >> 1);
    const isTyped = !Number.isNaN(readNumber(sample)) || !Number.isNaN(readTimestamp(sample));
    return (byte + (isTyped ? parse : 0)) * texts.bytes.length + text * texts.size;
  });
  return shareOut(columns, workers, {
    costOf,
    costOfHanding: (column) => message + copy * bytesOf(column),
    busy: [0, ...workers.map(() => start)],
  });
}

function received({ basic, parses }: ColumnAnalysis): ColumnAnalysis {
  const outlines = { ...basic.outlines, texts: StringDictionary.from(basic.outlines.texts) };
  return { basic: { ...basic, outlines }, parses };
}
