import { UserError } from "../../basics/errors.ts";
import { list, quote } from "../../basics/wording.ts";
import { dateKey, dateKeyOf } from "../../history/keys.ts";
import { runDate } from "../../history/naming.ts";
import { type Address, addressesIn, partsAt } from "../../history/store.ts";
import { isBlank } from "../../parse/words.ts";
import { localDate } from "../dates.ts";
import { OUTDATED } from "../inputs.ts";
import { twinOf, withRulesOf, withTicksOf } from "../merge.ts";
import { movedKey } from "../moved-keys.ts";
import type { Workspace } from "../workspace.ts";
import { type Done, type Edit, editPlan, requireRun } from "./edit.ts";
import { contentsOf, countsOf } from "./runs.ts";

interface Move {
  dataset: string;
  key: string;
  to: { dataset: string; date: string };
}

/** Gives a run another dataset or date. Its decisions go with it, and stay too wherever other runs rely on them. */
export async function moveRun(
  edit: Edit,
  { dataset, key, to }: Move,
  how?: "with its delivery",
): Promise<Done> {
  const { workspace, now } = edit;
  const { history } = workspace;
  const [target, date] = [datasetName(to.dataset), runDate(to.date)];
  const summary = await requireRun(workspace, dataset, key);
  if (target === dataset && date === summary.date) return { dataset, run: key };

  const targetKeys = await history.runKeys(target);
  const consequences = targetKeys.some((other) => dateKeyOf(other) === dateKey(date))
    ? [
        `${quote(target)} has a run of ${localDate(date)} already. That one is kept as an earlier revision, and later runs are compared with this one.`,
      ]
    : [];
  const isLastRun = target !== dataset && (await history.runKeys(dataset)).length === 1;
  if (targetKeys.length === 0) await copySettings(workspace, dataset, target);
  else if (isLastRun) consequences.push(await mergeSettings(edit, dataset, target));
  if (consequences.length > 0)
    edit.confirm({
      question: `Move this run to ${quote(target)}, ${localDate(date)}?`,
      consequences,
      action: "Move",
    });

  const newKey = movedKey(key, date, now);
  const parts = await partsAt(history.store, { dataset, shelf: "runs", key });
  const moved = {
    ...summary,
    dataset: target,
    date,
    key: newKey,
    inputs: OUTDATED,
    delivery: how && summary.delivery,
  };
  await history.store.write([
    { dataset: target, shelf: "runs", key: newKey, parts: { ...parts, summary: moved } },
  ]);
  const decisions = (await history.decisions(dataset)).filter(({ run }) => run === key || isLastRun);
  await history.saveDecisions(
    target,
    decisions.map((decision) => (decision.run === key ? { ...decision, run: newKey } : decision)),
  );

  if (isLastRun) await history.store.removeDataset(dataset);
  else await history.removeRun(dataset, key);
  return {
    title: `Moved ${quote(summary.file)} to ${quote(target)}, ${localDate(date)}`,
    dataset: target,
    run: newKey,
  };
}

export async function renameDataset(
  { workspace }: Edit,
  { dataset, name }: { dataset: string; name: string },
): Promise<Done> {
  const { history } = workspace;
  const target = datasetName(name);
  await workspace.requireDataset(dataset);
  if (target === dataset) return { dataset };
  if ((await history.datasets()).includes(target))
    throw new UserError(`Another dataset is called ${quote(target)}. Choose another name.`);

  for (const address of await addressesIn(history.store, dataset)) {
    const parts = await partsAt(history.store, address);
    if (parts?.summary) parts.summary = { ...parts.summary, dataset: target };
    await history.store.write([{ ...address, dataset: target, parts }, address]);
  }
  return {
    title: `Renamed ${quote(dataset)} to ${quote(target)}`,
    dataset: target,
    renamed: [[dataset, target]],
  };
}

function datasetName(typed: string): string {
  if (isBlank(typed)) throw new UserError("A dataset needs a name.");
  return typed.trim();
}

/** A new dataset starts with the old one's settings, or the file might no longer be read as it was. */
async function copySettings({ history: { store } }: Workspace, from: string, to: string): Promise<void> {
  for (const key of await store.keys(from, "settings")) {
    const address: Address = { dataset: from, shelf: "settings", key };
    await store.write([{ ...address, dataset: to, parts: await partsAt(store, address) }]);
  }
}

/** Says what becomes of a dataset that loses its last run. */
async function mergeSettings(edit: Edit, from: string, to: string): Promise<string> {
  const { workspace } = edit;
  const leaving = await workspace.writtenPlan(from);
  const present = await workspace.writtenPlan(to);
  const { uses, ticked } = withTicksOf(present.libraries, leaving.libraries, await workspace.libraries.all());
  await editPlan(edit, to, (plan) =>
    withRulesOf({ ...plan, libraries: uses }, workspace.references(to), leaving, workspace.references(from)),
  );
  const libraries = leaving.libraries?.filter((use) => !twinOf(use, uses));
  const contents = [
    ...countsOf({ ...contentsOf({ ...leaving, libraries }), tag: leaving.tags }),
    ...ticked.map(({ name }) => `library rule ${quote(name)}`),
  ];
  const ending = `${quote(from)} has no other run, so it ends, and the settings of ${quote(to)} apply.`;
  return contents.length > 0 ? `${ending} That dataset gains its ${list(contents)}.` : ending;
}
