import { groupBy } from "../../basics/lists.ts";
import { capitalize, count, formatNumber, list, percent } from "../../basics/wording.ts";
import type { Finding, Report } from "../../check/report.ts";
import { displayDate } from "../../history/naming.ts";
import { KINDS } from "../../profile/kinds.ts";
import { isNote } from "../../scoring/standing.ts";
import {
  arithmetic,
  layerTitle,
  readAs,
  rowChanges,
  sinceLastRun,
  unchecked,
  weightOf,
} from "../describe.ts";
import type { Exported } from "../exporter.ts";
import { displayFigure } from "../figures.ts";
import { idleRules } from "../idle.ts";
import { type Markup, markup } from "../markup.ts";
import { findingSection } from "./finding.ts";
import { pageOf } from "./page.ts";
import { table } from "./table.ts";

const LISTED_LINES = 30;

export const htmlReport = async ({ report }: Exported): Promise<Blob> =>
  pageOf(`${report.dataset}, ${displayDate(report.date)}`, await reportBody(report));

export async function reportBody(report: Report): Promise<Markup> {
  const { dataset, date, source, columns, omissions } = report;
  const findings = report.findings.filter((finding) => !isNote(finding));
  const notes = report.findings.filter(isNote);
  return markup`<h1>${dataset}</h1>
<p class="muted">${displayDate(date)} · ${source.name} · ${count(source.rows, "row")}, ${count(columns.length, "column")}</p>
${verdict(report)}
${omissions?.map((omission) => markup`<p><strong>${omission}</strong></p>`)}
<h2>Findings</h2>
${findings.length > 1 && overview(findings)}
${findings.length === 0 ? markup`<p>${withoutFindings(report)}</p>` : await sectionsOf(findings)}
${notes.length > 0 && markup`<details><summary>${count(notes.length, "note")}</summary>${await sectionsOf(notes)}</details>`}
${rules(report)}
${columnProfiles(report)}
${whatRan(report)}
`;
}

async function sectionsOf(findings: readonly Finding[]): Promise<Markup[]> {
  const sections: Markup[] = [];
  for (const finding of findings) sections.push(await findingSection(finding));
  return sections;
}

function withoutFindings({ layers, omissions }: Report): string {
  if (layers.some(({ status }) => status === "error")) return "Not everything could be checked.";
  return omissions ? "No findings are shown." : "No problems found.";
}

function verdict(report: Report): Markup {
  const outcome = report.passed ? "passed" : "failed";
  const dimensions = Object.entries(report.dimensions).map(
    ([name, score]) => `${capitalize(name)} ${percent(score / 100)}`,
  );
  return markup`<div class="verdict">
<div class="score ${outcome}">${report.score}</div>
<div><p class="outcome ${outcome}">${report.verdict}</p><p class="muted">${arithmetic(report)}</p></div>
</div>
${[sinceLastRun(report), rowChanges(report), idleRules(report), ...unchecked(report)].map((note) => note && markup`<p>${note}</p>`)}
<p class="muted">${dimensions.join(" · ")}</p>`;
}

const overview = (findings: readonly Finding[]) =>
  table(
    ["Finding", "Importance", "Points"],
    findings.map(({ id, headline, importance, points, status, standing }) => ({
      cells: [
        markup`<a href="#${id}">${headline}</a>`,
        status === "accepted"
          ? status
          : markup`<span class="${importance}">${weightOf({ status, standing, importance })}</span>`,
        points,
      ],
    })),
  );

function rules({ rules: all }: Report): Markup | false {
  const rows = all
    .toSorted((a, b) => b.weight - a.weight)
    .map(({ name, sentence, status, checked, failed, weight }) => ({
      cells: [
        markup`${name}<br><span class="muted">${sentence}</span>`,
        markup`<span class="${status}">${status}</span>`,
        checked,
        failed,
        weight,
      ],
    }));
  return (
    all.length > 0 && markup`<h2>Rules</h2>${table(["Rule", "Status", "Checked", "Failed", "Weight"], rows)}`
  );
}

function columnProfiles({ columns }: Report): Markup {
  const rows = columns.map(({ name, type, role, kind, nulls, empties, invalid, distinct, min, max }) => {
    const range = [min, max].map((value) =>
      value === undefined ? value : displayFigure({ type, role }, value),
    );
    return {
      cells: [name, type, kind ? KINDS[kind].noun : role, nulls + empties, invalid, distinct, ...range],
    };
  });
  return markup`<h2>Columns</h2>${table(["Column", "Type", "Taken for", "Missing", "Invalid", "Distinct", "Lowest", "Highest"], rows)}`;
}

function whatRan({ layers, source, exemptions }: Report): Markup {
  const rows = layers.map(({ layer, mode, status, message }) => ({
    cells: [
      layerTitle(layer),
      status === "error" ? markup`<span class="error">not run</span>` : mode,
      message,
    ],
  }));
  const skips = [...groupBy(source.skipped, ({ reason }) => reason)];
  return markup`<h2>What ran</h2>
${table(["Layer", "Mode", "What it did"], rows)}
${exemptions.map(({ kind, columns }) => markup`<p>Always accepted: ${kind} findings${columns.length > 0 && ` in ${list(columns)}`}.</p>`)}
<h2>How the file was read</h2>
<p>${readAs(source)}</p>
${skips.map(
  ([reason, skipped]) =>
    markup`<p class="muted">Skipped, ${reason}: ${skipped.length === 1 ? "line" : "lines"} ${list(
      skipped.map(({ line }) => formatNumber(line)),
      "and",
      LISTED_LINES,
    )}.</p>`,
)}`;
}
