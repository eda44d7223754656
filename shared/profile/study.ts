import { sum } from "../basics/lists.ts";
import type { Progress } from "../basics/progress.ts";
import type { ColumnType } from "../parse/types.ts";
import type { ReadSettings } from "../read/settings.ts";
import type { SourceColumn } from "../read/table.ts";
import { type Shelf, shelved } from "../table/shelf.ts";
import { Texts } from "../table/texts.ts";
import { statisticsOf } from "./statistics.ts";
import { type Survey, surveyOf } from "./survey.ts";
import { bestReadings, type Contender } from "./typing.ts";

/** Less than half, since the assistant's columns have to travel. */
const HANDED_SHARE = 0.4;

/** All that can be worked out from one column without the others, which is most of the work of profiling. */
export interface Study {
  survey: Survey;
  readings: Contender[];
}

export interface StudyAssistant {
  study(...given: Parameters<typeof study>): Promise<Study>;
}

export interface StudyTools {
  progress: Progress;
  assistant?: StudyAssistant;
  shelf?: Shelf;
}

export function study(column: SourceColumn, chosen: ColumnType | undefined, settings: ReadSettings): Study {
  const survey = surveyOf(column);
  const readings = bestReadings({ ...column, ...survey }, chosen, settings);
  return {
    survey,
    readings: readings.map((reading) => ({ ...reading, statistics: statisticsOf(reading, column) })),
  };
}

export async function studyAll(
  columns: readonly SourceColumn[],
  chosen: ReadonlyMap<SourceColumn, ColumnType>,
  settings: ReadSettings,
  { progress, assistant, shelf }: StudyTools,
): Promise<Study[]> {
  const handed = assistant ? shareOf(columns, shelf?.room) : new Set();
  const theirs = columns.map((column) =>
    handed.has(column) ? assistant?.study(column, chosen.get(column), settings) : undefined,
  );
  const ours = new Map<SourceColumn, Study>();
  for (const column of columns.filter((each) => !handed.has(each))) {
    await progress({ label: "Profiling columns", done: ours.size / (columns.length - handed.size) });
    ours.set(column, shelved(study(column, chosen.get(column), settings), shelf));
  }
  return (await Promise.all(theirs)).map((sent, at) =>
    sent ? received(sent) : (ours.get(columns[at]) as Study),
  );
}

/** The columns with the most text, up to the assistant's share. They are copied, so there must be room for that. */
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

function received({ survey, readings }: Study): Study {
  const outlines = { ...survey.outlines, texts: Texts.from(survey.outlines.texts) };
  return { survey: { ...survey, outlines }, readings };
}
