import { CircleAlert, CircleCheck, CircleDashed, CircleX, TriangleAlert } from "lucide-react";
import type { RuleOutcome } from "../../../shared/scoring/outcomes.ts";
import { standingOf } from "../../../shared/workspace/rules.ts";

const LOOKS = {
  passed: { Icon: CircleCheck, tone: "pass", word: "Passed" },
  failed: { Icon: CircleX, tone: "fail", word: "Failed" },
  warned: { Icon: TriangleAlert, tone: "warn", word: "Warning" },
  error: { Icon: CircleAlert, tone: "fail", word: "Error" },
  checking: { Icon: CircleDashed, tone: "muted", word: "Checking" },
  unchecked: { Icon: CircleDashed, tone: "muted", word: "Not checked" },
};

interface Props {
  outcome?: RuleOutcome;
  isChecking?: boolean;
  isSpelt?: boolean;
}

export function RuleStatus({ outcome, isChecking, isSpelt }: Props) {
  const { Icon, tone, word } = LOOKS[outcome ? standingOf(outcome) : isChecking ? "checking" : "unchecked"];
  return (
    <span className={`row ${tone}`}>
      <Icon size={16} /> {isSpelt && word}
    </span>
  );
}
