import { ChevronDown, ChevronRight, KeyRound } from "lucide-react";
import { formatNumber, percent, visible } from "../../../shared/basics/wording.ts";
import { displayFigure } from "../../../shared/export/figures.ts";
import { KINDS } from "../../../shared/profile/kinds.ts";
import type { ColumnSummary } from "../../../shared/profile/summary.ts";
import { needsAttention } from "../../../shared/scoring/standing.ts";
import { useRun } from "../run/current.ts";

const SPARK = { width: 120, height: 20 };

export function ColumnRow({
  column,
  isOpen,
  onToggle,
}: {
  column: ColumnSummary;
  isOpen: boolean;
  onToggle(): void;
}) {
  const { findings, source, key } = useRun().report;
  const { name, type, kind, role, nulls, empties, distinct, min, max, commonest } = column;
  const flagged = findings.filter(
    (finding) => needsAttention(finding) && finding.columns.includes(name),
  ).length;
  const missing = nulls + empties;
  const range =
    min !== undefined &&
    max !== undefined &&
    `${displayFigure(column, min)} to ${displayFigure(column, max)}`;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <button type="button" className="column-row" aria-expanded={isOpen} onClick={onToggle}>
      <Chevron size={16} className="muted" />
      <strong className="clip" title={name}>
        <bdi>{name}</bdi>
        {key?.columns.includes(name) && (
          <KeyRound className="key-mark" size={12} role="img" aria-label="Key" />
        )}
      </strong>
      <span className="clip muted">{[...new Set([kind ? KINDS[kind].noun : type, role])].join(" · ")}</span>
      <Spark bars={column.histogram?.rows ?? commonest.flatMap(({ rows }) => (rows > 1 ? rows : []))} />
      <span className="clip muted">{range || commonest.map(({ text }) => visible(text)).join(", ")}</span>
      <span className={missing > 0 ? "" : "muted"}>
        {percent(missing / (source.rows || 1))}
        <span className="unseen"> missing</span>
      </span>
      <span>
        {formatNumber(distinct)}
        <span className="unseen"> distinct</span>
      </span>
      <span className={flagged > 0 ? "fail" : "muted"}>
        {flagged > 0 ? <strong>{flagged}</strong> : 0}
        <span className="unseen"> findings</span>
      </span>
    </button>
  );
}

/** Drawn by hand: a Vega view for each of hundreds of rows would make scrolling slow. */
function Spark({ bars }: { bars: readonly number[] }) {
  const step = SPARK.width / Math.max(8, bars.length);
  const tallest = Math.max(...bars);
  const outline = bars.map((rows, at) => {
    const height = rows > 0 ? Math.max(1, (SPARK.height * rows) / tallest) : 0;
    return `M${at * step} ${SPARK.height}v${-height}h${step - 1}v${height}z`;
  });
  return (
    <svg {...SPARK} aria-hidden="true">
      <path d={outline.join("")} fill="var(--quiet)" />
    </svg>
  );
}
