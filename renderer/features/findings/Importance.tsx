import { CircleAlert, CircleCheck, Info, OctagonAlert, TriangleAlert } from "lucide-react";
import type { Finding } from "../../../shared/check/report.ts";
import { isOutstanding } from "../../../shared/scoring/score.ts";

const LOOKS = {
  critical: { Icon: OctagonAlert, tone: "fail" },
  high: { Icon: CircleAlert, tone: "fail" },
  medium: { Icon: TriangleAlert, tone: "warn" },
  low: { Icon: Info, tone: "muted" },
};
const SETTLED = { Icon: CircleCheck, tone: "pass" };

export function Importance({ finding }: { finding: Pick<Finding, "status" | "importance"> }) {
  const { Icon, tone } = isOutstanding(finding) ? LOOKS[finding.importance] : SETTLED;
  return <Icon size={16} className={tone} />;
}
