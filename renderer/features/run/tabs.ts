import { type ComponentType, lazy } from "react";
import { needsAttention } from "../../../shared/scoring/standing.ts";
import { FindingsTab } from "../findings/FindingsTab.tsx";
import type { CurrentRun } from "./current.ts";

interface Tab {
  id: string;
  title: string;
  synonyms: readonly string[];
  Content: ComponentType;
  count?(run: CurrentRun): number | undefined;
}

/** What an analyst does next comes first. From History on, they stand apart at the right. */
export const TABS: readonly Tab[] = [
  {
    id: "findings",
    title: "Findings",
    synonyms: ["problems", "errors", "issues"],
    Content: FindingsTab,
    count: ({ report }) => report.findings.filter(needsAttention).length,
  },
  {
    id: "fixes",
    title: "Fixes",
    synonyms: ["clean", "cleanse", "steps", "repair"],
    Content: lazy(() => import("../fixes/FixesTab.tsx")),
    count: ({ plan }) => plan.fixes?.length || undefined,
  },
  {
    id: "changes",
    title: "Changes",
    synonyms: ["compare", "diff", "what changed"],
    Content: lazy(() => import("../changes/ChangesTab.tsx")),
  },
  {
    id: "data",
    title: "Data",
    synonyms: ["rows", "table", "filter", "sort", "edit a cell"],
    Content: lazy(() => import("../data/DataTab.tsx")),
  },
  {
    id: "columns",
    title: "Columns",
    synonyms: ["profile", "statistics", "types", "roles"],
    Content: lazy(() => import("../columns/ColumnsTab.tsx")),
    count: ({ report }) => report.columns.length,
  },
  {
    id: "rules",
    title: "Rules",
    synonyms: ["checks", "validation", "suggestions", "reference files", "scripts"],
    Content: lazy(() => import("../rules/RulesTab.tsx")),
    // The tab lists today's rules, which need not be those of the run.
    count: ({ report, isOutOfDate, isRechecking }) =>
      isOutOfDate && !isRechecking ? undefined : report.rules.length,
  },
  {
    id: "history",
    title: "History",
    synonyms: ["trend", "runs", "metrics"],
    Content: lazy(() => import("../history/HistoryTab.tsx")),
  },
  {
    id: "sql",
    title: "SQL",
    synonyms: ["query", "select"],
    Content: lazy(() => import("../sql/SqlTab.tsx")),
  },
  {
    id: "settings",
    title: "Settings",
    synonyms: ["pass mark", "layers", "outliers", "threshold"],
    Content: lazy(() => import("../settings/SettingsTab.tsx")),
  },
];
