import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { createInterface } from "node:readline/promises";
import { UserError } from "../../shared/basics/errors.ts";
import { count, quote, visible } from "../../shared/basics/wording.ts";
import { backUp, isBackup, readBackup } from "../../shared/history/backup.ts";
import type { Ruling } from "../../shared/history/history.ts";
import { fallsOn } from "../../shared/history/keys.ts";
import { displayDate, runDate } from "../../shared/history/naming.ts";
import { Transaction } from "../../shared/history/transaction.ts";
import { displayWeightedScore, scoreRun } from "../../shared/scoring/score.ts";
import { overallScore } from "../../shared/scoring/tags.ts";
import { restore } from "../../shared/workspace/restore.ts";
import { Workspace } from "../../shared/workspace/workspace.ts";
import { attempt, writeFiles } from "../files.ts";
import { existingHistory, historyIn, warnOfDamage } from "../history.ts";
import { paint, print, printJson, tabulate, wrote } from "../terminal.ts";

interface HistoryOptions {
  history: string;
  json?: boolean;
}

interface ReviewOptions extends HistoryOptions, Omit<Ruling, "status"> {
  dataset: string;
  as?: Ruling["status"];
  undo?: boolean;
}

const answer = ({ json }: HistoryOptions, value: unknown, ...lines: string[]) =>
  json ? printJson(value) : print(...lines);

export async function reviewCommand(findingId: string, options: ReviewOptions): Promise<void> {
  const { dataset, as: status, note, always, undo } = options;
  if (!status && !undo)
    throw new UserError("Say what to do: --as accepted, --as confirmed, --as resolved or --undo.");
  if (always && status !== "accepted") throw new UserError("--always goes only with --as accepted.");
  const history = await existingHistory(options.history, dataset);
  const decision = status
    ? await history.decide(dataset, findingId, { status, note, always }, new Date())
    : (await history.decisions(dataset)).findLast(({ finding }) => finding === findingId);
  if (!decision)
    throw new UserError(`There is no decision on ${quote(findingId)} in ${quote(dataset)} to undo.`);
  if (!status) await history.removeDecisions(dataset, [decision.id]);
  const { marks: _, problem: __, ...shown } = decision;
  answer(
    options,
    { dataset, ...shown, undone: undo },
    `${findingId} is ${status ? "now" : "no longer"} ${decision.status}${always ? ", always" : ""}.`,
  );
}

export async function scoresCommand(options: HistoryOptions): Promise<void> {
  const history = await existingHistory(options.history);
  const runs = [];
  for (const dataset of await history.datasets()) {
    const run = await history.latest(dataset);
    if (run) runs.push({ run, review: await history.review(dataset) });
  }
  // A tag has one weight everywhere: the one that it was last given.
  const newestFirst = runs.toSorted((a, b) => Date.parse(b.run.checkedAt) - Date.parse(a.run.checkedAt));
  const tagWeights = newestFirst.flatMap(({ run }) => run.weighing.tagWeights);
  const latest = runs.map(({ run, review }) => {
    const weighing = { ...run.weighing, tagWeights };
    return { name: run.dataset, date: run.date, weighing, ...scoreRun(run, review, weighing) };
  });
  const { score, datasets } = overallScore(latest);
  const [heading, ...rows] = tabulate([
    ["dataset", "date", "score", "weight", "verdict"],
    ...latest.map((run, at) => [
      run.name,
      displayDate(run.date),
      String(run.score),
      String(datasets[at].weight),
      run.verdict,
    ]),
  ]);
  const lines =
    score === null
      ? ["This history has no runs yet."]
      : [paint("bold", heading), ...rows, "", `Weighted score: ${displayWeightedScore(score)}`];
  answer(options, { score, datasets }, ...lines);
  warnOfDamage(history);
}

const holdsData = (path: string) =>
  stat(path).then(
    (stats) => stats.isFile() && stats.size > 0,
    () => false,
  );

export async function backupCommand(path: string, options: HistoryOptions): Promise<void> {
  const history = await existingHistory(options.history);
  // Other commands read the file that stands in this place, so a table is easily named here by mistake.
  if ((await holdsData(path)) && !(await attempt(`read ${path}`, () => openAsBlob(path).then(isBackup))))
    throw new UserError(
      `${path} is not a backup, and would be replaced. Choose another name, or delete it first.`,
    );
  const backup = await backUp(history.store, (address) => history.noteDamage(address));
  await writeFiles({ path, content: backup.stream() });
  answer(options, { file: path, bytes: backup.size }, wrote(path));
  warnOfDamage(history);
}

export async function restoreCommand(path: string, options: HistoryOptions): Promise<void> {
  const backup = await attempt(`read ${path}`, () => stat(path).then(() => openAsBlob(path)));
  const { store } = historyIn(options.history);
  const transaction = new Transaction(store);
  const notes = await restore(new Workspace(transaction), await readBackup(backup), new Date());
  await store.write(transaction.changes);
  const added = transaction.changes.length;
  answer(
    options,
    { added, notes },
    `Restored ${count(added, "record")}. What the history already held is kept.`,
    ...notes.map(visible),
  );
}

export async function deleteCommand(
  dataset: string,
  options: HistoryOptions & { date?: string; yes?: boolean },
): Promise<void> {
  const history = await existingHistory(options.history, dataset);
  const date = options.date === undefined ? undefined : runDate(options.date);
  const keys = (await history.runKeys(dataset)).filter((key) => !date || fallsOn(key, date));
  if (date && keys.length === 0) throw new UserError(`${quote(dataset)} has no run dated ${date}.`);
  const what = `${count(keys.length, "run")} of ${quote(dataset)}`;
  if (!options.yes && !(await confirmed(`Delete ${what}, with every value and decision kept from them?`))) {
    throw new UserError(`Nothing was deleted. To delete ${what} without being asked, add --yes.`);
  }
  if (date) for (const key of keys) await history.removeRun(dataset, key);
  else await history.store.removeDataset(dataset);
  answer(options, { dataset, deleted: keys.length }, `Deleted ${what}.`);
}

async function confirmed(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await prompt.question(`${question} [y/N] `).finally(() => prompt.close());
  return /^y(?:es)?$/i.test(reply.trim());
}
