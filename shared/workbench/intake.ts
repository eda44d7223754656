import { readFileName } from "../history/file-name.ts";
import { runDate } from "../history/naming.ts";
import { seriesOf } from "../history/series.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import type { Command } from "../workspace/commands/index.ts";
import { recordOfFile } from "../workspace/keeping.ts";
import type { OpenRun } from "../workspace/open-run.ts";
import {
  type Doubt,
  datasetForSheet,
  doubtAbout,
  doubtAboutDate,
  freeDatasetName,
  sameRun,
} from "../workspace/placing.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Checker, DroppedFile, Placing } from "./checker.ts";

/** A file that may or may not belong to the dataset that its name suggests. */
export interface DatasetQuestion {
  file: string;
  columns: number;
  doubt: Doubt;
  /** The name that the file would have as a dataset of its own. */
  apart: string;
}

export interface IntakeHost {
  workspace: Workspace;
  checker: Pick<Checker, "look" | "check">;
  now(): Date;
  execute(command: Command): Promise<unknown>;
  /** Gives the dataset that the user chose, or throws Cancelled. */
  askDataset(question: DatasetQuestion): Promise<string>;
}

type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;

/** Checks the files of one drop. Each call gives the command that stores its result, and stores no run itself. */
export class Intake {
  /** The datasets that the user chose, by the name that the files suggest, so that they are asked about once. */
  readonly #answers = new Map<string, string>();

  constructor(private readonly host: IntakeHost) {}

  /** A dataset that has no plan yet starts with `firstPlan`. */
  async admit(dropped: DroppedFile, firstPlan?: WrittenPlan): Promise<CommandOf<"addRun">> {
    const named = readFileName(dropped.file.name);
    const date = runDate(named.date ?? this.host.now().toISOString());
    const series = await seriesOf(this.host.workspace.history, dropped.file.name);
    if (series.changes.length > 0) await this.host.execute({ type: "adoptRuns", file: dropped.file.name });
    // Noted before the file is read, since the dataset may be renamed meanwhile.
    const beside = (await this.host.workspace.history.runKeys(series.dataset)).at(-1);
    const dataset =
      this.#answers.get(series.dataset) ?? (await this.#datasetOf(dropped, series.dataset, date));
    return this.#check(
      dropped,
      { dataset, date },
      firstPlan,
      dataset === series.dataset ? beside : undefined,
    );
  }

  /** Another sheet of a run's workbook is another table, and so a dataset of its own. */
  async admitSheet(dropped: DroppedFile, run: OpenRun, sheet: string): Promise<CommandOf<"addRun">> {
    const dataset = await datasetForSheet(this.host.workspace, run, sheet);
    const isDefault = sheet === run.report.source.read.firstSheet;
    return this.#check(
      dropped,
      { dataset, date: run.summary.date, sheet },
      isDefault ? undefined : { read: { sheet } },
    );
  }

  /** Checks a run's file with what its dataset has now. */
  async checkAgain(dropped: DroppedFile, run: OpenRun): Promise<CommandOf<"updateRun">> {
    return { type: "updateRun", run: await this.host.checker.check(dropped, placingOf(run)) };
  }

  async #datasetOf(dropped: DroppedFile, suggested: string, date: string): Promise<string> {
    const { workspace, checker, askDataset } = this.host;
    const { columns, fingerprint } = await checker.look(dropped, { dataset: suggested });
    const doubt =
      (await doubtAbout(workspace, suggested, columns)) ??
      (await doubtAboutDate(workspace, { dataset: suggested, date, fingerprint, file: dropped.file.name }));
    if (!doubt) return suggested;
    const apart = doubt.kind === "familiar" ? suggested : await freeDatasetName(workspace, suggested);
    const chosen = await askDataset({ file: dropped.file.name, columns: columns.length, doubt, apart });
    if (doubt.kind !== "sameDate") this.#answers.set(suggested, chosen);
    return chosen;
  }

  async #check(
    dropped: DroppedFile,
    where: Placing,
    firstPlan?: WrittenPlan,
    known?: string,
  ): Promise<CommandOf<"addRun">> {
    const { workspace, checker } = this.host;
    const beside = known ?? (await workspace.history.runKeys(where.dataset)).at(-1);
    const isNew = beside === undefined && !(await workspace.storedPlan(where.dataset));
    const placing = { ...where, plan: isNew ? firstPlan : undefined };
    const { fingerprint } = await checker.look(dropped, placing);
    const key = await sameRun(workspace, { ...placing, fingerprint });
    const run = await checker.check(dropped, { ...placing, key });
    return {
      type: "addRun",
      run,
      kept: run.plan?.keepLatest ? await recordOfFile(run, dropped.file) : undefined,
      firstPlan: placing.plan,
      beside,
    };
  }
}

/** Where a stored run stands, for checking its file again or trying a draft on it. */
export function placingOf(
  { summary: { dataset, date, key }, report }: Pick<OpenRun, "summary" | "report">,
  plan?: WrittenPlan,
): Placing {
  return { dataset, date, key, sheet: report.source.read.sheet, plan };
}
