import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { type HostServices, type Neighbours, open } from "../check/services.ts";
import { runsOfDelivery } from "../history/deliveries.ts";
import { readFileName } from "../history/file-name.ts";
import type { History } from "../history/history.ts";
import { keptOf } from "../history/kept.ts";
import { dateKey } from "../history/keys.ts";
import type { RunSummary } from "../history/run.ts";
import type { InputFile } from "../read/input.ts";
import { NO_FILE_BEFORE } from "../rules/catalogue/changes.ts";
import type { ReferenceTable } from "../rules/references.ts";
import type { OpenTable } from "../store/table-store.ts";
import { fileNameOf } from "../workspace/references.ts";
import { runSummaries } from "../workspace/stored-runs.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { planOfRun } from "./replay.ts";

/** Ends the message about a table whose file the window does not have. */
const NOT_OPEN = "is not open. Locate it, and check again.";

/** The other tables of a delivery, by name. */
export type Siblings = ReadonlyMap<string, () => Promise<OpenTable>>;

/** Opens the tables that a dataset's rules and queries name: those of its delivery first, then other datasets. */
export class Neighbourhood {
  constructor(
    private readonly workspace: Workspace,
    private readonly services: HostServices,
    private readonly fileOf: (run: RunSummary) => InputFile | undefined,
  ) {}

  async siblingsOf({
    date,
    delivery,
  }: {
    date?: string;
    delivery?: { name: string; id: string };
  }): Promise<Siblings> {
    const runs =
      delivery && date ? await runsOfDelivery(this.workspace.history, delivery.name, date, delivery.id) : [];
    return new Map(runs.map((run) => [run.delivery.table, () => this.#tableOf(run)]));
  }

  async around(dataset: string, siblings: Siblings): Promise<Neighbours> {
    const others = (await this.workspace.history.datasets()).filter((other) => other !== dataset);
    return {
      names: [...siblings.keys(), ...others],
      open: async (name, copy) => {
        const sibling = siblings.get(name);
        if (sibling) return sibling();
        if (copy) return this.#newerThan(copy, others);
        const latest = others.includes(name) ? await this.workspace.history.latest(name) : undefined;
        return latest && this.#tableOf(latest);
      },
    };
  }

  /** A copy of one of a dataset's files gives way to that dataset's latest. */
  async #newerThan(
    { file, read }: ReferenceTable,
    datasets: readonly string[],
  ): Promise<OpenTable | undefined> {
    const { history } = this.workspace;
    const { dataset, date } = readFileName(fileNameOf(file));
    const latest = datasets.includes(dataset) ? await history.latest(dataset) : undefined;
    if (!latest) return undefined;
    const { tables, fileNamed, progress } = this.services;
    const { fingerprint } = await tables.open(await fileNamed(file), { read, progress });
    const runs = await runSummaries(history, dataset);
    const isEarlierRun = runs.some((run) => run.fingerprint === fingerprint);
    const isOlder = isEarlierRun || (date !== undefined && dateKey(date) < dateKey(latest.date));
    if (!isOlder || fingerprint === latest.fingerprint) return undefined;
    return this.#tableOf(
      latest,
      `The copy of ${quote(fileNameOf(file))} is older than the latest file of ${quote(dataset)}. `,
    );
  }

  async #tableOf(summary: RunSummary, preface = ""): Promise<OpenTable> {
    const { dataset, key } = summary;
    const { history } = this.workspace;
    const file = this.fileOf(summary) ?? (await keptOf(history, dataset, key))?.file;
    const [run] = await history.runs(dataset, [key], ["summary", "detail", "plan"]);
    const opened = file && run && (await open(file, await planOfRun(this.workspace, run), this.services));
    if (opened?.fingerprint !== summary.fingerprint)
      throw new UserError(`${preface}The file ${quote(summary.file)} ${NOT_OPEN}`);
    return opened;
  }
}

/** A run that is checked again must not lose findings only because another file is closed. */
export async function refuseIfFileIsClosed(
  history: History,
  { dataset, key, date, layers, rules }: RunSummary,
): Promise<void> {
  const cause = [...layers, ...rules].find(({ message }) => message?.endsWith(NOT_OPEN));
  if (cause) throw new UserError(cause.message);
  const [stored] = await history.runs(dataset, [key], ["summary"]);
  const hasRun = (name: string) =>
    stored?.summary.rules.some((rule) => rule.name === name && rule.status !== "error");
  const before = await history.latest(dataset, dateKey(date));
  if (before && rules.some(({ name, message }) => message === NO_FILE_BEFORE && hasRun(name)))
    throw new UserError(`The file before, ${quote(before.file)}, ${NOT_OPEN}`);
}
