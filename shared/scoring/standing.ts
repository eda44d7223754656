import { isOutstanding, type ScoredFinding } from "./score.ts";

type Judged = Pick<ScoredFinding, "status" | "standing">;

/** A note that the user has confirmed is a fault like any other. */
export const isNote = ({ standing, status }: Judged): boolean =>
  standing === "note" && status !== "confirmed";

/** Whether a finding is counted, listed and marked in the rows as something wrong. */
export const needsAttention = (finding: Judged): boolean => isOutstanding(finding) && !isNote(finding);
