import { count, formatNumber, shorten } from "../../basics/wording.ts";
import type { Finding } from "../../check/report.ts";
import type { Evidence } from "../../findings/evidence.ts";
import { isNote } from "../../scoring/standing.ts";
import { chartOf } from "../charts/chart.ts";
import { draw } from "../charts/draw.ts";
import { tableOf } from "../charts/table.ts";
import { detailOf, layerTitle, weightOf } from "../describe.ts";
import { Markup, markup } from "../markup.ts";
import { table } from "./table.ts";

const CHART_WIDTH = 680;
const LINE_LENGTH = 150;
const SHORTEST_CELL = 12;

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

function examplesOf({ examples: { columns, rows }, rows: total, kind, evidence }: Finding): Markup | false {
  if (rows.length === 0 || evidence?.kind === "lines") return false;
  const hasGroups = rows.some(({ group }) => group !== undefined);
  const hasSuggestions = rows.some(({ suggestion }) => suggestion !== undefined);
  const lead = hasGroups ? ["Group", "Row", "Line"] : ["Row", "Line"];
  // Among duplicates the whole record is flagged, and what differs is what the eye looks for.
  const differs = (group: number, at: number) =>
    new Set(rows.filter((row) => row.group === group).map(({ cells }) => cells[at])).size > 1;
  const isOfRecords = evidence?.kind === "groups" && kind !== "key";
  const longest = Math.max(SHORTEST_CELL, Math.floor(LINE_LENGTH / columns.length));
  const body = rows.map(({ group, row, line, cells, suggestion, grade }) => {
    const isMarked = columns.map(({ isFlagged }, at) =>
      group !== undefined && isOfRecords ? differs(group, at) : isFlagged,
    );
    const shown = cells.map((cell, at) =>
      cell === null
        ? isMarked[at] && markup`<span class="muted">no value</span>`
        : shorten(cell, isMarked[at] ? 4 * longest : longest),
    );
    const suggested =
      suggestion && grade ? markup`${suggestion} <span class="muted">(${grade})</span>` : suggestion;
    return {
      cells: [...(hasGroups ? [group] : []), row, line, ...shown.map((cell) => cell || null), suggested],
      isFlagged: [...lead.map(() => false), ...isMarked],
    };
  });
  return markup`${table([...lead, ...columns.map(({ name }) => name), ...(hasSuggestions ? ["Suggestion"] : [])], body)}
${total > rows.length && markup`<p class="muted">The first ${rows.length} of ${formatNumber(total)} rows.</p>`}`;
}
