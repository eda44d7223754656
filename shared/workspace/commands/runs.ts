import { count, list, plural, quote } from "../../basics/wording.ts";
import { type StoredFinding, subjectOf } from "../../findings/finding.ts";
import { runsOfDelivery } from "../../history/deliveries.ts";
import { keepLatest } from "../../history/kept.ts";
import type { Run, RunSummary } from "../../history/run.ts";
import { seriesOf } from "../../history/series.ts";
import type { Change } from "../../history/store.ts";
import type { WrittenPlan } from "../../plan/plan.ts";
import { listReferences } from "../../rules/references.ts";
import { decidedOn } from "../../scoring/review.ts";
import { localDate } from "../dates.ts";
import { OUTDATED } from "../inputs.ts";
import { correctionUndoneBy } from "../placing.ts";
import type { Workspace } from "../workspace.ts";
import { type Done, type Edit, requireRun } from "./edit.ts";

export interface Adding {
  run: Run;
  /** For a dataset that has no plan yet. */
  firstPlan?: WrittenPlan;
  /** The key of a run that the dataset had when the check began. It finds the dataset under a new name. */
  beside?: string;
  /** The record of its file. It is stored only if the dataset still keeps its latest. */
  kept?: Change;
}

export async function addRun(
  { workspace, confirm }: Edit,
  { run, firstPlan, beside, kept }: Adding,
): Promise<Done> {
  const { key, file, date } = run.summary;
  const dataset = await presentName(workspace, run.summary.dataset, beside);
  const correction = await correctionUndoneBy(workspace, { ...run.summary, dataset });
  if (correction)
    confirm({
      question: `Go back to the earlier data of ${quote(dataset)}, ${localDate(date)}?`,
      consequences: [
        `${quote(file)} holds the data from before its correction${correction.file === file ? "" : `, ${quote(correction.file)}`}. The correction would stay in History, and no longer count.`,
      ],
      action: "Use the earlier data",
    });
  if (firstPlan && !(await workspace.storedPlan(dataset))) await workspace.setPlan(dataset, firstPlan);
  await saveWithDecisions(workspace, { ...run, summary: { ...run.summary, dataset } });
  const { keepLatest: isKeeping = false } = await workspace.writtenPlan(dataset);
  await keepLatest(workspace.history, dataset, kept && { ...kept, dataset }, isKeeping);
  return { title: `Checked ${quote(file)} as ${quote(dataset)}`, dataset, run: key };
}

async function presentName({ history }: Workspace, dataset: string, key?: string): Promise<string> {
  if (key === undefined || (await history.runKeys(dataset)).length > 0) return dataset;
  for (const other of await history.datasets())
    if ((await history.runKeys(other)).includes(key)) return other;
  return dataset;
}

/** Stores the result of checking a run's file again. */
export async function updateRun({ workspace }: Edit, { run }: { run: Run }): Promise<Done> {
  const { dataset, key } = run.summary;
  const before = await requireRun(workspace, dataset, key);
  await saveWithDecisions(workspace, run);
  if (before.fingerprint !== run.summary.fingerprint) await outdateSiblings(workspace, before);
  return { dataset, run: key };
}

/** The keys and rules of a delivery's other tables were held against this one as it was read before. */
async function outdateSiblings(
  { history }: Workspace,
  { dataset, date, delivery }: RunSummary,
): Promise<void> {
  for (const sibling of delivery ? await runsOfDelivery(history, delivery.name, date, delivery.id) : [])
    if (sibling.dataset !== dataset) await history.saveSummary({ ...sibling, inputs: OUTDATED });
}

/** A finding's id changes with its dataset, so a decision is handed on to the finding that now says the same. */
async function saveWithDecisions({ history }: Workspace, run: Run): Promise<void> {
  const { dataset, key, findings } = run.summary;
  const [before] = await history.runs(dataset, [key], ["summary"]);
  const handedOn = (await history.decisions(dataset)).flatMap((decision) => {
    const old = decision.run === key && before?.summary.findings.find(({ id }) => id === decision.finding);
    if (!old) return [];
    const isSuccessor = (finding: StoredFinding) =>
      subjectOf(finding) === subjectOf(old) &&
      finding.rows === old.rows &&
      (finding.marks.length === 1 || String(finding.marks) === String(old.marks));
    const successor =
      findings.find((finding) => finding.id === old.id && isSuccessor(finding)) ?? findings.find(isSuccessor);
    return successor ? { ...decision, ...decidedOn(successor, key) } : [];
  });
  await history.save(run);
  await history.saveDecisions(dataset, handedOn);
}

export async function deleteRun(
  edit: Edit,
  { dataset, key }: { dataset: string; key: string },
): Promise<Done> {
  const { history } = edit.workspace;
  const keys = await history.runKeys(dataset);
  const isDamaged = keys.includes(key) && (await history.runs(dataset, [key], ["summary"])).length === 0;
  const name = isDamaged
    ? "a damaged run"
    : `the run of ${localDate((await requireRun(edit.workspace, dataset, key)).date)}`;
  if (keys.length === 1) return deleteDataset(edit, { dataset });

  const made = (await history.review(dataset)).inForce.filter(({ run }) => run === key).length;
  const lasting = (await history.decisionsOutlasting(dataset, key)).length;
  edit.confirm({
    question: `Delete ${name}?`,
    consequences: [
      `Its findings and example values are removed${made > lasting ? `, with ${count(made - lasting, "decision")}` : ""}.`,
      ...(lasting > 0
        ? [
            `${count(lasting, "decision stays", "decisions stay")}, since other runs rely on ${plural(lasting, "it", "them")}.`,
          ]
        : []),
      "Your file stays as it is.",
    ],
    action: "Delete",
  });
  await history.removeRun(dataset, key);
  return { title: `Deleted ${name}`, dataset };
}

export async function deleteDataset(
  { workspace, confirm }: Edit,
  { dataset }: { dataset: string },
): Promise<Done> {
  const { history } = workspace;
  await workspace.requireDataset(dataset);
  const contents = [
    count((await history.runKeys(dataset)).length, "run"),
    ...countsOf({
      decision: (await history.review(dataset)).inForce,
      ...contentsOf(await workspace.writtenPlan(dataset)),
    }),
  ];
  confirm({
    question: `Delete ${quote(dataset)}?`,
    consequences: [
      `It goes with ${list(["its settings", ...contents], "and", Infinity)}.`,
      "Your files stay as they are.",
    ],
    action: "Delete",
  });
  await history.store.removeDataset(dataset);
  return { title: `Deleted ${quote(dataset)}`, dataset };
}

/** The things in a plan that took work to make, by their noun. */
export const contentsOf = ({ rules, scripts, libraries, references, fixes }: WrittenPlan) => ({
  rule: rules,
  script: scripts,
  "library group": libraries,
  "reference file": listReferences(references),
  "fix step": fixes,
});

export const countsOf = (lists: Record<string, readonly unknown[] | undefined>): string[] =>
  Object.entries(lists).flatMap(([noun, items]) => (items?.length ? count(items.length, noun) : []));

/** Gives a file's series the runs that version 0.1 stored under another name or date. */
export async function adoptRuns({ workspace }: Edit, { file }: { file: string }): Promise<Done> {
  const { dataset, changes } = await seriesOf(workspace.history, file);
  await workspace.history.store.write(changes);
  return { dataset };
}
