import type * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { memoize } from "../basics/lists.ts";
import { Cancelled, type Step } from "../basics/progress.ts";
import { quote } from "../basics/wording.ts";
import { type Checked, check, type RunOptions } from "../check/check.ts";
import { type Preview, previewReading } from "../check/preview.ts";
import type { Report } from "../check/report.ts";
import { type HostServices, open, openReference } from "../check/services.ts";
import { suggestRules } from "../check/suggest.ts";
import { type Trial, tryRule } from "../check/trial.ts";
import type { Exported } from "../export/exporter.ts";
import { exporterFor } from "../export/index.ts";
import { changesOnSaving, tableWriterFor } from "../export/table.ts";
import type { Flags } from "../findings/detection.ts";
import type { FinalFinding } from "../findings/finalize.ts";
import { FindingSummary } from "../findings/finding.ts";
import { Rows } from "../grid/rows.ts";
import type { FlaggedTable, View } from "../grid/view.ts";
import { untilOf } from "../history/file-name.ts";
import { keptOf, MAX_KEPT_MEGABYTES } from "../history/kept.ts";
import { dateKey } from "../history/keys.ts";
import type { Run, RunSummary } from "../history/run.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import { type ColumnSummary, summariesOf } from "../profile/summary.ts";
import { asPlainText } from "../profile/typing.ts";
import { MAIN_TABLE } from "../query/tables.ts";
import { namesInQuery } from "../query/text.ts";
import { fromBlob, type InputFile } from "../read/input.ts";
import type { Reading, ReadSettings } from "../read/settings.ts";
import { spanOf } from "../rules/params.ts";
import { listReferences, type ReferenceTable } from "../rules/references.ts";
import type { WrittenRule } from "../rules/rule.ts";
import type { OpenOptions, TableStore } from "../store/table-store.ts";
import { inputsOf } from "../workspace/inputs.ts";
import { filesOf } from "../workspace/plan-files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { compareRun } from "./comparer.ts";
import { contentOf } from "./content.ts";
import { Fixer, type FixQuery } from "./fixer.ts";
import { paced } from "./pace.ts";
import { planOfRun, withSheet, withStoredIds } from "./replay.ts";

/** A browser ends a page that takes much more memory than such a file needs. */
const MAX_GIGABYTES = 2;

/** The id of the table that holds the last query's result. */
export const QUERY_RESULT = "result";

/** A file loses its identity on the way to the worker, so it travels with an id. */
export interface DroppedFile {
  id: string;
  file: File;
}

/** A run and what to compare it with. For a file that is left out, the kept one stands in. */
interface Compared {
  dataset: string;
  key: string;
  dropped?: DroppedFile;
  earlier?: DroppedFile;
}

/** What to check a file as. */
export interface Placing {
  dataset: string;
  date: string;
  /** The run that the result takes the place of. */
  key?: string;
  sheet?: string;
  /** In place of the dataset's own: a draft, or the first plan of a new dataset. */
  plan?: WrittenPlan;
}

/** What a check has to show before it ends. From `read` on, a dropped file's id names a table that can be asked about. */
export type CheckEvent =
  | { type: "step"; step: Step }
  | { type: "read"; dropped: string; rows: number; columns: string[] }
  | { type: "profiled"; dropped: string; rows: number; columns: ColumnSummary[] }
  | { type: "findings"; dropped: string; findings: z.infer<typeof FindingSummary>[] };

/** What can be asked about a table's rows. */
export type RowQuery = Exclude<keyof Rows, "flaggedTable" | "inView">;

/** All the window's work on files. It reads the workspace and never writes it, so ending it at any time loses nothing. */
export class Checker {
  #emit: (event: CheckEvent) => void = () => {};
  #work = new AbortController();
  /** The tables that the window can show, each under an id: a run's key, a dropped file's id, or QUERY_RESULT. */
  readonly #shown: Partial<
    Record<"fixed" | "run" | "incoming" | "result", { id: string; rows: Rows; checked?: Checked }>
  > = {};
  /** The table store knows a file by its identity. */
  readonly #inputs = new Map<string, InputFile>();
  #atHand: ReadonlyMap<string, DroppedFile> = new Map();
  readonly #filesOf = memoize((dataset: string) => filesOf(this.workspace, dataset));
  readonly #fixer: Fixer;

  constructor(
    private readonly tables: TableStore,
    private readonly workspace: Workspace,
  ) {
    this.#fixer = new Fixer({
      workspace,
      openRun: async ({ dropped, dataset, key }) => ({
        ...(await this.#openRun(dropped, dataset, key)),
        file: this.#inputOf(dropped),
      }),
      flagsOf: (key, finding) => this.#rowsOf(key).flaggedTable.flags.get(finding),
      show: (id, table) => this.#show("fixed", id, table),
    });
  }

  listen(listener: (event: CheckEvent) => void): void {
    this.#emit = listener;
  }

  /** Hears which files the window has, by `contentOf` their runs. A check compares with that of the run before. */
  setFilesAtHand(files: ReadonlyMap<string, DroppedFile>): void {
    this.#atHand = files;
  }

  /** Stops the work in hand, and the query that it waits for. Open tables stay open. */
  cancel(): void {
    this.#work.abort();
    this.#work = new AbortController();
    this.#fixer.forget();
    this.tables.engine.interrupt();
  }

  /** Reads the file, and says what is needed to choose its dataset. */
  async look(dropped: DroppedFile, placing: Omit<Placing, "date">) {
    const { opened } = await this.#receive(dropped, placing);
    return { fingerprint: opened.fingerprint, columns: opened.table.columns.map(({ name }) => ({ name })) };
  }

  async check(dropped: DroppedFile, placing: Placing): Promise<Run> {
    const { signal } = this.#work;
    // Taken first, so that a change in the meantime leaves the run out of date and never the other way round.
    const inputs = await inputsOf(this.workspace, placing.dataset, placing.plan);
    if (signal.aborted) throw new Cancelled();
    const { opened, plan, services, flags } = await this.#receive(dropped, placing);
    const onFindings = (found: FinalFinding[]) => {
      for (const { finding, flags: cells } of found) flags.set(finding.id, cells);
      this.#emit({
        type: "findings",
        dropped: dropped.id,
        findings: found.map(({ finding }) => FindingSummary.parse(finding)),
      });
    };
    const checked = await check(opened, plan, { ...(await this.#optionsFor(placing)), onFindings }, services);
    this.#show("run", checked.run.summary.key, checked);
    return {
      ...checked.run,
      summary: { ...checked.run.summary, inputs },
      plan: { ...plan, fixes: undefined },
    };
  }

  /** Gives a stored run its rows again, if this is its file. False if some of its findings no longer come out the same. */
  async reopen(dropped: DroppedFile, dataset: string, key: string): Promise<boolean> {
    const { opened, plan, services, summary } = await this.#openRun(dropped, dataset, key);
    const checked = await check(
      opened,
      plan,
      { ...(await this.#optionsFor(summary)), replaying: summary },
      services,
    );
    const rows = this.#show("run", key, withStoredIds(checked, summary));
    return summary.findings.every((finding) => rows.has(finding));
  }

  /** What a plan would find. */
  async tryPlan(dropped: DroppedFile, placing: Placing): Promise<RunSummary> {
    const { opened, plan, services } = await this.#open(dropped, placing);
    return (await check(opened, plan, await this.#optionsFor(placing), services)).run.summary;
  }

  /** What the first of a plan's rules would find. */
  async tryRule(dropped: DroppedFile, placing: Placing): Promise<Trial> {
    const { opened, plan, services } = await this.#open(dropped, placing);
    return tryRule(opened, plan, await this.#optionsFor(placing), services);
  }

  async suggestRules(dropped: DroppedFile, placing: Placing): Promise<WrittenRule[]> {
    const { opened, plan, services } = await this.#open(dropped, placing);
    return suggestRules(opened, plan, placing.date, services);
  }

  async describeReference(dataset: string, reference: ReferenceTable) {
    const { table } = await openReference(reference, this.#begin(dataset));
    return { rows: table.rows, columns: table.columns.map(({ name }) => name) };
  }

  previewReading({ file }: DroppedFile, format: Reading["format"], settings: ReadSettings): Promise<Preview> {
    return previewReading(fromBlob(file.name, file), format, settings, this.tables.services);
  }

  /** Runs a query over a run's table and its dataset's reference tables. The result is the table QUERY_RESULT. */
  async query(dropped: DroppedFile, dataset: string, key: string, source: string) {
    const { opened, services, summary } = await this.#openRun(dropped, dataset, key);
    const tables = new Map([[MAIN_TABLE, opened]]);
    const names = namesInQuery(source);
    for (const reference of listReferences((await this.workspace.plan(dataset)).references)) {
      if (names.has(reference.name.toLowerCase()) && !tables.has(reference.name))
        tables.set(reference.name, await openReference(reference, services));
    }
    if (!tables.has(dataset)) tables.set(dataset, opened);
    const table = await this.tables.query(
      source,
      tables,
      spanOf(untilOf(summary.file, summary.date)).last,
      services.progress,
    );
    this.#show("result", QUERY_RESULT, { table, flags: new Map() });
    return { rows: table.rows, columns: summariesOf(table) };
  }

  async changes(compared: Compared) {
    return (await this.#compare(compared))?.excerpt();
  }

  async saveChanges(compared: Compared, fileName: string): Promise<Blob | undefined> {
    return (await this.#compare(compared))?.write(fileName);
  }

  /** The workbook that goes with the message to the sender. */
  async rowsToCorrect(key: string, report: Report): Promise<Blob> {
    const { letterWorkbook } = await import("../export/letter.ts");
    const workbook = await letterWorkbook({ report, cells: this.#cellsOf(key, report) });
    if (!workbook) throw new UserError("The rows to correct are not at hand. Open the run's file again.");
    return workbook;
  }

  ask(table: string, query: RowQuery, parameters: unknown[]): unknown {
    const rows = this.#rowsOf(table);
    return Reflect.apply(rows[query], rows, parameters);
  }

  fix(query: FixQuery, parameters: unknown[]): unknown {
    return Reflect.apply(this.#fixer[query], this.#fixer, parameters);
  }

  /** The rows of a view as a file, in the format that its name says. */
  async saveRows(table: string, view: View, fileName: string): Promise<{ content: Blob; note?: string }> {
    const rows = this.#rowsOf(table);
    const saved = [rows.flaggedTable.table, await rows.inView(view)] as const;
    return { content: await tableWriterFor(fileName)(...saved), note: changesOnSaving(fileName, ...saved) };
  }

  export(key: string, fileName: string, exported: Omit<Exported, "cells">): Promise<Blob> {
    return exporterFor(fileName).write({ ...exported, cells: this.#cellsOf(key, exported.report) });
  }

  #cellsOf(key: string, { findings }: Report): Checked | undefined {
    const run = this.#shown.run?.id === key ? this.#shown.run : undefined;
    // With rows that lack some of its findings, an export would look complete and not be.
    return findings.every((finding) => run?.rows.has(finding)) ? run?.checked : undefined;
  }

  async #compare({ dataset, key, dropped, earlier }: Compared) {
    const { history } = this.workspace;
    const file = dropped ? this.#inputOf(dropped) : (await keptOf(history, dataset, key))?.file;
    return (
      file &&
      compareRun(history, await this.#openAsRun(file, dataset, key), earlier && this.#inputOf(earlier))
    );
  }

  #rowsOf(table: string): Rows {
    const shown = Object.values(this.#shown).find(({ id }) => id === table);
    if (!shown) throw new Cancelled();
    return shown.rows;
  }

  #show(place: "fixed" | "run" | "incoming" | "result", id: string, table: FlaggedTable | Checked): Rows {
    const rows = new Rows(table, this.tables.engine);
    this.#shown[place] = { id, rows, checked: "run" in table ? table : undefined };
    return rows;
  }

  #begin(dataset: string): HostServices {
    const progress = paced((step) => this.#emit({ type: "step", step }), this.#work.signal);
    return { tables: this.tables, fileNamed: this.#filesOf(dataset), allowMissingColumns: true, progress };
  }

  async #optionsFor({ dataset, date, key }: Omit<Placing, "plan">): Promise<RunOptions> {
    const { history } = this.workspace;
    const before = await history.latest(dataset, dateKey(date));
    const earlier = before && this.#atHand.get(contentOf(before));
    // Two large tables at once could end the page, so those are compared only on request.
    const previous =
      earlier && earlier.file.size <= MAX_KEPT_MEGABYTES * 1e6 ? this.#inputOf(earlier) : undefined;
    return { dataset, date, key, now: new Date(), history, previous };
  }

  #inputOf({ id, file }: DroppedFile): InputFile {
    if (file.size > MAX_GIGABYTES * 1e9) {
      throw new UserError(
        `${quote(file.name)} is past the window's limit of ${MAX_GIGABYTES} GB. Check it on the command line with “assay check”.`,
      );
    }
    const input = this.#inputs.get(id) ?? fromBlob(file.name, file);
    this.#inputs.set(id, input);
    return input;
  }

  async #open(dropped: DroppedFile, placing: Omit<Placing, "date">, onRead?: OpenOptions["onRead"]) {
    const services = this.#begin(placing.dataset);
    const plan = withSheet(await this.workspace.plan(placing.dataset, placing.plan), placing.sheet);
    return { opened: await open(this.#inputOf(dropped), plan, services, onRead), plan, services };
  }

  /** Opens a file, and shows its rows as soon as there are any. */
  async #receive(dropped: DroppedFile, placing: Omit<Placing, "date">) {
    const flags = new Map<string, Flags>();
    const received = await this.#open(dropped, placing, (table) => {
      this.#show("incoming", dropped.id, { table: asPlainText(table), flags });
      this.#emit({
        type: "read",
        dropped: dropped.id,
        rows: table.rows,
        columns: table.columns.map(({ name }) => name),
      });
    });
    const { table } = received.opened;
    this.#show("incoming", dropped.id, { table, flags });
    this.#emit({ type: "profiled", dropped: dropped.id, rows: table.rows, columns: summariesOf(table) });
    return { ...received, flags };
  }

  async #openRun(dropped: DroppedFile, dataset: string, key: string) {
    return this.#openAsRun(this.#inputOf(dropped), dataset, key);
  }

  async #openAsRun(file: InputFile, dataset: string, key: string) {
    const services = this.#begin(dataset);
    const [run] = await this.workspace.history.runs(dataset, [key], ["summary", "detail", "plan"]);
    if (!run) throw new UserError("This run has been deleted, or could not be saved.");
    const plan = await planOfRun(this.workspace, run);
    const opened = await open(file, plan, services);
    if (opened.fingerprint !== run.summary.fingerprint) {
      throw new UserError(
        `${quote(file.name)} does not hold the data of this run. Look for ${quote(run.summary.file)} as it was when it was checked.`,
      );
    }
    return { opened, plan, services, summary: run.summary };
  }
}
