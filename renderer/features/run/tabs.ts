import { type ComponentType, lazy } from "react";
import { needsAttention } from "../../../shared/scoring/standing.ts";
import { FindingsTab } from "../findings/FindingsTab.tsx";
import type { CurrentRun } from "./current.ts";

interface Tab {
  id: string;
  title: string;
  Content: ComponentType;
  count?(run: CurrentRun): number | undefined;
}

export const TABS: readonly Tab[] = [
  {
    id: "findings",
    title: "Findings",
    Content: FindingsTab,
    count: ({ report }) => report.findings.filter(needsAttention).length,
  },
  { id: "changes", title: "Changes", Content: lazy(() => import("../changes/ChangesTab.tsx")) },
  { id: "data", title: "Data", Content: lazy(() => import("../data/DataTab.tsx")) },
  {
    id: "fixes",
    title: "Fixes",
    Content: lazy(() => import("../fixes/FixesTab.tsx")),
    count: ({ plan }) => plan.fixes?.length || undefined,
  },
  {
    id: "columns",
    title: "Columns",
    Content: lazy(() => import("../columns/ColumnsTab.tsx")),
    count: ({ report }) => report.columns.length,
  },
  {
    id: "rules",
    title: "Rules",
    Content: lazy(() => import("../rules/RulesTab.tsx")),
    // The tab lists today's rules, which need not be those of the run.
    count: ({ report, isOutOfDate, isRechecking }) =>
      isOutOfDate && !isRechecking ? undefined : report.rules.length,
  },
  { id: "sql", title: "SQL", Content: lazy(() => import("../sql/SqlTab.tsx")) },
  { id: "history", title: "History", Content: lazy(() => import("../history/HistoryTab.tsx")) },
  { id: "settings", title: "Settings", Content: lazy(() => import("../settings/SettingsTab.tsx")) },
];
