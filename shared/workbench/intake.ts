import { UserError } from "../basics/errors.ts";
import { compareTexts, uniqueItems } from "../basics/lists.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import type { Parcel } from "../delivery/parcel.ts";
import { parcelOf } from "../delivery/parcel.ts";
import { readFileName } from "../history/file-name.ts";
import { runDate } from "../history/naming.ts";
import type { Run, RunSummary } from "../history/run.ts";
import { seriesOf } from "../history/series.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import type { Command, CommandOf } from "../workspace/commands/index.ts";
import { recordOfFile } from "../workspace/keeping.ts";
import type { OpenRun } from "../workspace/open-run.ts";
import { type Doubt, doubtAbout, doubtAboutDate, freeDatasetName, sameRun } from "../workspace/placing.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Checker } from "./checker.ts";
import { correctionBy } from "./correction.ts";
import type { DroppedFile, Placing } from "./opener.ts";
import type { DeliveryQuestion } from "./sorting.ts";
import {
  byDate,
  deliveryOfLoose,
  deliveryOfParcel,
  doubtAboutName,
  isKnownParcel,
  seriesNames,
  tablesOfFiles,
} from "./sorting.ts";
import type { Drop } from "./unpacking.ts";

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
  checker: Pick<Checker, "unpack" | "look" | "tablesIn" | "check" | "checkDelivery">;
  now(): Date;
  execute(command: Command): Promise<unknown>;
  /** Gives the dataset that the user chose, or throws Cancelled. */
  askDataset(question: DatasetQuestion): Promise<string>;
  /** Gives the delivery's name, or null for separate datasets, or throws Cancelled. */
  askDelivery(question: DeliveryQuestion): Promise<string | null>;
  /** The file of a run, if the window has it. */
  fileOf(run: RunSummary): DroppedFile | undefined;
  /** Has the user pick the files of some runs. */
  locate(runs: RunSummary[]): Promise<unknown>;
  /** Hears which file each run was made from. */
  onChecked?(runs: [RunSummary, DroppedFile][]): void;
}

/** Tables that are checked together. With `delivery`, it is settled which delivery they are. */
export type Arriving = Parcel<DroppedFile> & { delivery?: string };

/** Checks the files of one drop. Each call gives the command that stores its result, and stores no run itself. */
export class Intake {
  /** The datasets that the user chose, by the name that the files suggest, so that they are asked about once. */
  readonly #answers = new Map<string, string>();

  constructor(private readonly host: IntakeHost) {}

  /** Tells the deliveries in a drop, oldest first, from the files that are checked one by one. */
  async sort(drop: Drop): Promise<{ parcels: Arriving[]; files: File[]; refusals: string[] }> {
    const { workspace, checker } = this.host;
    const { parcels, loose, refusals } = await checker.unpack(drop);
    const corrected = await this.#correctedBy(loose);
    const delivery = corrected ? null : await this.#deliveryOfLoose(loose);
    const together: (Parcel<File> & { delivery?: string })[] = corrected ? [corrected] : [];
    const files = delivery === null && !corrected ? loose : [];
    if (delivery !== null)
      together.push(
        ...byDate({ ...parcelOf("", loose, []), name: delivery }).map((parcel) => ({ ...parcel, delivery })),
      );
    for (const parcel of parcels) {
      const isOneSeries =
        tablesOfFiles(parcel.files).length === 1 && !(await isKnownParcel(workspace, parcel.name));
      const hasOwnDates = parcel.files.length > 1 || parcel.date === readFileName(parcel.files[0].name).date;
      if (isOneSeries && hasOwnDates) files.push(...parcel.files);
      else together.push(...byDate(parcel));
    }
    return {
      parcels: together
        .sort((a, b) => compareTexts(a.date ?? "9", b.date ?? "9"))
        .map((parcel) => ({ ...parcel, files: parcel.files.map(asDropped) })),
      files,
      refusals,
    };
  }

  /** A dataset that has no plan yet starts with `firstPlan`. A workbook or database of several tables is a delivery. */
  async admit(dropped: DroppedFile, firstPlan?: WrittenPlan): Promise<CommandOf<"addRun" | "addDelivery">> {
    const { workspace, checker, execute } = this.host;
    const named = readFileName(dropped.file.name);
    const date = this.#dateOf(named);
    const series = await seriesOf(workspace.history, dropped.file.name);
    if (series.changes.length > 0) await execute({ type: "adoptRuns", file: dropped.file.name });
    // Noted before the file is read, since the dataset may be renamed meanwhile.
    const beside = (await workspace.history.runKeys(series.dataset)).at(-1);
    const seen = await checker.look(dropped, { dataset: series.dataset });

    const parcel = { name: series.dataset, date: named.date, files: [dropped], skipped: [] };
    const isDelivery =
      seen.sheets.length > 0 &&
      ((await isKnownParcel(workspace, parcel.name)) ||
        (seen.sheets.length > 1 && (await checker.tablesIn(parcel)).length > 1));
    if (isDelivery) return this.admitParcel(parcel);

    const dataset =
      this.#answers.get(series.dataset) ?? (await this.#datasetOf(dropped, seen, series.dataset, date));
    return this.#check(
      dropped,
      { dataset, date },
      firstPlan,
      dataset === series.dataset ? beside : undefined,
    );
  }

  async admitParcel({ delivery, ...parcel }: Arriving): Promise<CommandOf<"addDelivery">> {
    const { workspace, checker, askDelivery, onChecked } = this.host;
    const known =
      delivery ?? (await deliveryOfParcel(workspace, parcel.name, await checker.tablesIn(parcel)));
    const name = typeof known === "string" ? known : ((await askDelivery(known)) ?? known.name);
    const placing = { name, date: this.#dateOf(parcel), areLoose: delivery !== undefined };
    const checked = await checker.checkDelivery(parcel, placing);
    onChecked?.(checked.map(({ run, file }) => [run.summary, parcel.files[file]]));
    const tables = [];
    for (const { run, file } of checked) tables.push({ run, kept: await keptOf(run, parcel.files[file]) });
    return { type: "addDelivery", name, tables, isUndated: parcel.date === undefined };
  }

  /** Checks a run's file with what its dataset has now. */
  async checkAgain(dropped: DroppedFile, run: OpenRun): Promise<CommandOf<"updateRun">> {
    const again = await this.host.checker.check(dropped, placingOf(run));
    this.host.onChecked?.([[again.summary, dropped]]);
    return { type: "updateRun", run: again };
  }

  #dateOf({ date }: { date?: string }): string {
    return runDate(date ?? this.host.now().toISOString());
  }

  /** The whole delivery with these files in it, if they correct one. */
  async #correctedBy(loose: File[]) {
    const { workspace, askDelivery, fileOf, locate } = this.host;
    const correction = await correctionBy(workspace, loose);
    if (!correction) return undefined;
    const { date, delivery } = correction.run;
    const { name, parcel, skipped } = delivery;
    const closed = () => correction.kept.filter((run) => !fileOf(run));
    const namesOfClosed = () => uniqueItems(closed().map(({ file }) => file));
    const corrected = { date, closed: namesOfClosed() };
    if ((await askDelivery({ tables: correction.tables, name, known: [name], corrected })) === null)
      return undefined;
    if (closed().length > 0) await locate(closed());
    if (closed().length > 0)
      throw new UserError(
        `Nothing was checked, since ${quote(name)} cannot be corrected without ${quoteAll(namesOfClosed())}.`,
      );
    const others = uniqueItems(correction.kept.flatMap((run) => fileOf(run)?.file ?? []));
    return { name: parcel, date, files: [...others, ...loose], skipped, delivery: name };
  }

  /** The delivery that loose files are, or null if they are separate. */
  async #deliveryOfLoose(loose: File[]): Promise<string | null> {
    const { workspace, askDelivery, execute } = this.host;
    const known = await deliveryOfLoose(workspace, loose);
    if (known === null || typeof known === "string") return known;
    const answer = await askDelivery(known);
    if (answer === null) await execute({ type: "keepApart", series: seriesNames(loose) });
    const doubt = answer === null ? undefined : await doubtAboutName(workspace, known, answer);
    return doubt ? askDelivery(doubt) : answer;
  }

  async #datasetOf(
    dropped: DroppedFile,
    { columns, fingerprint }: Awaited<ReturnType<Checker["look"]>>,
    suggested: string,
    date: string,
  ): Promise<string> {
    const { workspace, askDataset } = this.host;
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
    this.host.onChecked?.([[run.summary, dropped]]);
    return { type: "addRun", run, kept: await keptOf(run, dropped), firstPlan: placing.plan, beside };
  }
}

export const asDropped = (file: File): DroppedFile => ({ id: crypto.randomUUID(), file });

const keptOf = (run: Run, { file }: DroppedFile) =>
  run.plan?.keepLatest ? recordOfFile(run, file) : undefined;

/** Where a stored run stands, for checking its file again or trying a draft on it. */
export function placingOf(
  { summary: { dataset, date, key, delivery }, report }: Pick<OpenRun, "summary" | "report">,
  plan?: WrittenPlan,
): Placing {
  return { dataset, date, key, sheet: report.source.read.sheet, plan, delivery };
}
