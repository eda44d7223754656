import { UserError } from "../../basics/errors.ts";
import { count } from "../../basics/wording.ts";
import type { Ruling } from "../../history/history.ts";
import { type Done, type Edit, requireRun } from "./edit.ts";

const DONE = { accepted: "Accepted", confirmed: "Confirmed", resolved: "Resolved" };

interface Deciding extends Ruling {
  dataset: string;
  run: string;
  findings: readonly string[];
}

/** A decision takes the place of any earlier one on the same finding, and keeps its note unless it has its own. */
export async function decide(
  { workspace, now }: Edit,
  { dataset, run, findings, status, note, always }: Deciding,
): Promise<Done> {
  const { history } = workspace;
  const summary = await requireRun(workspace, dataset, run);
  const earlier = (await history.decisions(dataset)).filter((decision) => decision.run === run);
  for (const id of findings) {
    if (!summary.findings.some((finding) => finding.id === id))
      throw new UserError(
        "The run has been checked again, and no longer has that finding. Nothing was changed.",
      );
    const replaced = earlier.filter(({ finding }) => finding === id);
    const last = replaced.at(-1);
    const ruling = { status, always: always || undefined, note: note?.trim() || last?.note };
    if (last?.status === status && last.always === ruling.always && last.note === ruling.note) continue;
    await history.removeDecisions(
      dataset,
      replaced.map((decision) => decision.id),
    );
    await history.decide(dataset, id, ruling, now, run);
  }
  return {
    title: `${DONE[status]} ${count(findings.length, "finding")}${always ? " for good" : ""}`,
    dataset,
  };
}

/** Adds, changes or removes the note of a decision that has been made. */
export async function annotate(
  { workspace }: Edit,
  { dataset, decision: id, note }: { dataset: string; decision: string; note: string },
): Promise<Done> {
  const decision = (await workspace.history.decisions(dataset)).find((candidate) => candidate.id === id);
  if (!decision) throw new UserError("That decision has been withdrawn, so the note was not saved.");
  await workspace.history.saveDecisions(dataset, [{ ...decision, note: note.trim() || undefined }]);
  return { title: "Changed the note", dataset };
}

/** The decisions go with all earlier ones on the same findings, so that none of those comes back into force. */
export async function withdraw(
  { workspace: { history } }: Edit,
  { dataset, decisions: ids }: { dataset: string; decisions: readonly string[] },
): Promise<Done> {
  const all = await history.decisions(dataset);
  const findings = new Set(all.filter(({ id }) => ids.includes(id)).map(({ run, finding }) => run + finding));
  await history.removeDecisions(
    dataset,
    all.filter(({ run, finding }) => findings.has(run + finding)).map(({ id }) => id),
  );
  return { title: `Withdrew ${count(findings.size, "decision")}`, dataset };
}
