import type { Finding } from "../../../shared/check/report.ts";
import { goToFinding } from "../../state/place.ts";
import { Importance } from "./Importance.tsx";

/** A finding's headline on another tab, which leads to the finding. */
export function FindingLink({ finding }: { finding: Finding }) {
  return (
    <button type="button" className="finding-link" onClick={() => goToFinding(finding.id)}>
      <Importance finding={finding} /> {finding.headline}
    </button>
  );
}
