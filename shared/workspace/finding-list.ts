import { uniqueItems } from "../basics/lists.ts";
import type { Finding, Report } from "../check/report.ts";
import { isOutstanding } from "../scoring/score.ts";
import { isNote, needsAttention } from "../scoring/standing.ts";

const UNFOLDED = 10;
/** More housekeeping than this is folded away behind the faults. */
const UNFOLDED_HOUSEKEEPING = 2;

const GROUPS = {
  Open: isOutstanding,
  Accepted: ({ status }) => status === "accepted",
  Resolved: ({ status }) => status === "resolved",
  All: () => true,
} satisfies Record<string, (finding: Pick<Finding, "status">) => boolean>;
type Group = keyof typeof GROUPS;

/** The group to start with, so that a link to a finding that is decided on still shows it. */
export const groupShowing = (findings: readonly Finding[], picked: readonly string[]): Group =>
  findings.some((finding) => picked.includes(finding.id) && !isOutstanding(finding)) ? "All" : "Open";

/** The findings that the user's choices list, and those of them that are selected. */
export function findingListOf(
  findings: readonly Finding[],
  { group, layer: chosenLayer, picked }: { group: Group; layer: string; picked: readonly string[] },
) {
  const layers = uniqueItems(findings.map((finding) => finding.layer));
  // Checking again may leave the chosen layer without findings, and so out of the choices.
  const layer = layers.find((name) => name === chosenLayer) ?? "";
  const listed = findings.filter(GROUPS[group]).filter((finding) => layer === "" || finding.layer === layer);
  const chosen = listed.filter(({ id }) => picked.includes(id));
  const faults = listed.filter((finding) => !isNote(finding));
  const selected = chosen.length > 0 ? chosen : faults.slice(0, 1);
  // A note waits for no decision, so it does not count as open.
  const sizeOf = (name: Group) =>
    findings.filter((finding) => GROUPS[name](finding) && (name !== "Open" || !isNote(finding))).length;
  return {
    ...{ layers, layer, listed, selected },
    counts: (Object.keys(GROUPS) as Group[]).map((name) => [name, sizeOf(name)] as const),
    /** What to select once the selected findings have a status. Working through the faults does not lead on into the notes. */
    pickedAfter(status: Finding["status"]): string[] {
      if (GROUPS[group]({ status })) return selected.map(({ id }) => id);
      const next = neighbourOf(selected.every(isNote) ? listed.filter(isNote) : faults, selected);
      return next ? [next.id] : [];
    },
  };
}

/** The next after those that leave a list, or at its end the last before them. */
function neighbourOf(listed: readonly Finding[], leaving: readonly Finding[]): Finding | undefined {
  const stays = (finding: Finding) => !leaving.includes(finding);
  return listed.slice(listed.findIndex((finding) => !stays(finding))).find(stays) ?? listed.findLast(stays);
}

export const isHousekeeping = ({ standing }: Finding): boolean => standing === "housekeeping";

/** The findings that show at once, and those behind “Show more”. */
export function folded(findings: readonly Finding[]): { first: Finding[]; rest: Finding[] } {
  const housekeeping = findings.filter(isHousekeeping).length;
  const isLong = housekeeping > UNFOLDED_HOUSEKEEPING && housekeeping < findings.length;
  const first = findings.filter((finding) => !(isLong && isHousekeeping(finding))).slice(0, UNFOLDED);
  return { first, rest: findings.filter((finding) => !first.includes(finding)) };
}

/** The heading over what was checked, which stands in for a finding. */
export function headingWithoutFinding({ layers, rules, findings, previous }: Report): string {
  if (!findings.every(isNote))
    return findings.some(needsAttention) ? "What was checked" : "Nothing left to review";
  if (!isComplete({ layers, rules })) return "Not everything could be checked";
  const isMended = previous?.isRevised && previous.gone.length > 0 && findings.length === 0;
  return isMended ? "Everything was mended" : "No problems found";
}

export const isComplete = ({ layers, rules }: Pick<Report, "layers" | "rules">): boolean =>
  [...layers, ...rules].every(({ status }) => status !== "error");
