import type { History } from "../history/history.ts";
import type { Run, RunSummary } from "../history/run.ts";

/** The summary of each of a dataset's runs that can be read, oldest first. */
export async function runSummaries(history: History, dataset: string): Promise<RunSummary[]> {
  const runs = await history.runs(dataset, await history.runKeys(dataset), ["summary"]);
  return runs.map(({ summary }) => summary);
}

/** Some parts of a dataset's last run, unless it has none or that one is damaged. */
export async function lastRun<Part extends keyof Run>(
  history: History,
  dataset: string,
  parts: readonly Part[],
): Promise<Pick<Run, Part> | undefined> {
  return (await history.runs(dataset, (await history.runKeys(dataset)).slice(-1), parts)).at(0);
}
