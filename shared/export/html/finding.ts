import { count, formatNumber, list, plural, shorten } from "../../basics/wording.ts";
import type { Finding } from "../../check/report.ts";
import type { Evidence, Excerpt } from "../../findings/evidence.ts";
import { isNote } from "../../scoring/standing.ts";
import { chartOf } from "../charts/chart.ts";
import { draw } from "../charts/draw.ts";
import { tableOf } from "../charts/table.ts";
import { detailOf, layerTitle, weightOf } from "../describe.ts";
import { columnsToShow, splitAtStraySpaces } from "../excerpts.ts";
import { Markup, markup } from "../markup.ts";
import { type Cell, table } from "./table.ts";

const CHART_WIDTH = 680;
const LINE_LENGTH = 150;
const SHORTEST_CELL = 12;

type Example = Excerpt["rows"][number];

interface ExampleColumn {
  name: string;
  cellOf(row: Example, length: number): Cell;
  isMarked?(row: Example): boolean;
}

export async function findingSection(finding: Finding): Promise<Markup> {
  const { id, headline, layer, importance, points, status, trend, decision, evidence } = finding;
  const labels = [layerTitle(layer), trend, status !== "open" && status, decision?.note].filter(Boolean);
  const cost = isNote(finding) ? "note" : `${weightOf(finding)}, ${count(points, "point")}`;
  return markup`<article id="${id}">
<header><h3>${headline}</h3><span class="${importance}">${cost}</span></header>
<p class="muted">${labels.join(" · ")}</p>
<p>${detailOf(finding)}</p>
${evidence && (await illustration(evidence, headline))}
${examplesOf(finding)}
</article>\n`;
}

async function illustration(evidence: Evidence, label: string): Promise<Markup> {
  const chart = chartOf(evidence, CHART_WIDTH);
  const { head, rows, addsToChart } = tableOf(evidence);
  return markup`${chart && markup`<figure role="img" aria-label="${label}">${new Markup(await draw(chart))}</figure>`}
${addsToChart && table(head, rows)}`;
}

function examplesOf({ examples, rows: total, kind, evidence }: Finding): Markup | false {
  const { rows } = examples;
  if (rows.length === 0 || evidence?.kind === "lines") return false;
  const hasGroups = rows.some(({ group }) => group !== undefined);
  if (examples.columns.length === 0 && !hasGroups) return linesOf(examples, total);
  // Among duplicates the whole record is flagged, and what differs is what the eye looks for.
  const isOfRecords = evidence?.kind === "groups" && kind !== "key";
  const differs = (at: number, group?: number) =>
    new Set(rows.filter((row) => row.group === group).map(({ cells }) => cells[at])).size > 1;
  const { flagged, others } = columnsToShow(
    isOfRecords
      ? { rows, columns: examples.columns.map(({ name }) => ({ name, isFlagged: false })) }
      : examples,
    evidence,
  );
  const longest = Math.max(SHORTEST_CELL, Math.floor(LINE_LENGTH / (flagged.length + others.length)));
  const ofFile = ({ name, at, isFlagged }: (typeof flagged)[number]): ExampleColumn => {
    const isMarked = ({ group }: Example) => isFlagged || (isOfRecords && differs(at, group));
    const cellOf = (row: Example, length: number) =>
      isMarked(row) ? markedCell(row.cells[at], 4 * length) : shorten(row.cells[at] ?? "", length);
    return { name, cellOf, isMarked };
  };
  const keys: ExampleColumn[] = [
    ...(hasGroups ? [{ name: "Group", cellOf: ({ group }: Example) => group }] : []),
    { name: "Row", cellOf: ({ row }) => row },
    { name: "Line", cellOf: ({ line }) => line },
  ];
  const columns: ExampleColumn[] = [
    ...keys,
    ...flagged.map(ofFile),
    ...(rows.some(({ suggestion }) => suggestion !== undefined)
      ? [{ name: "Suggestion", cellOf: suggested }]
      : []),
    ...others.map(ofFile),
  ];
  const body = rows.map((row, at) => ({
    cells: columns.map(({ cellOf }) => cellOf(row, longest)),
    inFull: columns.map(({ cellOf }) => cellOf(row, Infinity)),
    isJoined: row.group !== undefined && row.group === rows[at - 1]?.group,
    isFlagged: columns.map(({ isMarked }) => isMarked?.(row) ?? false),
  }));
  const head = columns.map(({ name }) => name);
  return markup`${table(head, body, keys.length)}
${total > rows.length && markup`<p class="muted">The first ${rows.length} of ${formatNumber(total)} rows.</p>`}`;
}

/** For a report without values, where a table would hold nothing but numbers of rows. */
function linesOf({ rows }: Excerpt, total: number): Markup {
  const lines = rows.map(({ line }) => String(line));
  const more = total > rows.length ? [`${formatNumber(total - rows.length)} more`] : [];
  return markup`<p class="muted">${plural(total, "Line", "Lines")} ${list([...lines, ...more], "and", Infinity)}.</p>`;
}

const suggested = ({ suggestion, grade }: Example) =>
  suggestion && grade ? markup`${suggestion} <span class="muted">(${grade})</span>` : suggestion;

/** What is wrong with a cell may be just what cannot be seen. */
function markedCell(text: string | null, longest: number): Cell {
  if (text === null) return markup`<span class="muted">no value</span>`;
  const parts = splitAtStraySpaces(shorten(text, longest));
  if (parts.length === 1) return parts[0];
  return markup`${parts.map((part, at) => (at % 2 === 1 ? markup`<span class="stray">${"·".repeat(part.length)}</span>` : part))}`;
}
