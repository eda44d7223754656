import { CircleAlert, CircleCheck, Info, OctagonAlert, StickyNote, TriangleAlert } from "lucide-react";
import type { Finding } from "../../../shared/check/report.ts";
import { isOutstanding } from "../../../shared/scoring/score.ts";
import { isNote } from "../../../shared/scoring/standing.ts";

const LOOKS = {
  critical: { Icon: OctagonAlert, tone: "fail" },
  high: { Icon: CircleAlert, tone: "fail" },
  medium: { Icon: TriangleAlert, tone: "warn" },
  low: { Icon: Info, tone: "muted" },
};
const NOTE = { Icon: StickyNote, tone: "muted" };
const SETTLED = { Icon: CircleCheck, tone: "pass" };

export function Importance({ finding }: { finding: Pick<Finding, "status" | "importance" | "standing"> }) {
  const outstanding = isNote(finding) ? NOTE : LOOKS[finding.importance];
  const { Icon, tone } = isOutstanding(finding) ? outstanding : SETTLED;
  return <Icon size={16} className={tone} />;
}
