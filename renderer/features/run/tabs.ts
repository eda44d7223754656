import { type ComponentType, lazy } from "react";
import type { Report } from "../../../shared/check/report.ts";
import { isOutstanding } from "../../../shared/scoring/score.ts";
import { FindingsTab } from "../findings/FindingsTab.tsx";

interface Tab {
  id: string;
  title: string;
  Content: ComponentType;
  count?(report: Report): number;
}

export const TABS: readonly Tab[] = [
  {
    id: "findings",
    title: "Findings",
    Content: FindingsTab,
    count: ({ findings }) => findings.filter(isOutstanding).length,
  },
  { id: "data", title: "Data", Content: lazy(() => import("../data/DataTab.tsx")) },
  {
    id: "columns",
    title: "Columns",
    Content: lazy(() => import("../columns/ColumnsTab.tsx")),
    count: ({ columns }) => columns.length,
  },
  {
    id: "rules",
    title: "Rules",
    Content: lazy(() => import("../rules/RulesTab.tsx")),
    count: ({ rules }) => rules.length,
  },
  { id: "sql", title: "SQL", Content: lazy(() => import("../sql/SqlTab.tsx")) },
  { id: "history", title: "History", Content: lazy(() => import("../history/HistoryTab.tsx")) },
  { id: "settings", title: "Settings", Content: lazy(() => import("../settings/SettingsTab.tsx")) },
];
