import type * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { Cancelled, type Step } from "../basics/progress.ts";
import { quote } from "../basics/wording.ts";
import { type Checked, check } from "../check/check.ts";
import { type Preview, previewReading } from "../check/preview.ts";
import type { Report } from "../check/report.ts";
import { openReference } from "../check/services.ts";
import { suggestRules } from "../check/suggest.ts";
import { type Trial, tryRule } from "../check/trial.ts";
import { membershipsOf } from "../delivery/membership.ts";
import type { Parcel } from "../delivery/parcel.ts";
import { tableOfFile } from "../delivery/table-files.ts";
import { deliveryWriterFor } from "../export/delivery.ts";
import type { Exported, ExportedDelivery } from "../export/exporter.ts";
import { exporterFor } from "../export/index.ts";
import { changesOnSaving, tableWriterFor } from "../export/table.ts";
import type { Flags } from "../findings/detection.ts";
import type { FinalFinding } from "../findings/finalize.ts";
import { FindingSummary } from "../findings/finding.ts";
import { Rows } from "../grid/rows.ts";
import type { FlaggedTable, View } from "../grid/view.ts";
import { untilOf } from "../history/file-name.ts";
import { keptOf } from "../history/kept.ts";
import type { Run, RunSummary } from "../history/run.ts";
import { type ColumnSummary, summariesOf } from "../profile/summary.ts";
import { asPlainText } from "../profile/typing.ts";
import { readingNote } from "../query/notes.ts";
import { MAIN_TABLE, withTablesNamed } from "../query/tables.ts";
import { fromBlob } from "../read/input.ts";
import type { Reading, ReadSettings } from "../read/settings.ts";
import { spanOf } from "../rules/params.ts";
import { listReferences, type ReferenceTable, referenceNames } from "../rules/references.ts";
import type { WrittenRule } from "../rules/rule.ts";
import type { TableStore } from "../store/table-store.ts";
import type { OpenDelivery } from "../workspace/deliveries.ts";
import { inputsOf } from "../workspace/inputs.ts";
import { sameRun } from "../workspace/placing.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { compareRun } from "./comparer.ts";
import { Fixer, type FixQuery } from "./fixer.ts";
import type { Siblings } from "./neighbours.ts";
import { refuseIfFileIsClosed } from "./neighbours.ts";
import type { DeliveryPlacing, DroppedFile, Placing } from "./opener.ts";
import { Opener } from "./opener.ts";
import { withStoredIds } from "./replay.ts";
import type { Drop } from "./unpacking.ts";
import { unpackDrop } from "./unpacking.ts";

/** The id of the table that holds the last query's result. */
export const QUERY_RESULT = "result";

/** A run and what to compare it with. For a file that is left out, the kept one stands in. */
interface Compared {
  dataset: string;
  key: string;
  dropped?: DroppedFile;
  earlier?: DroppedFile;
}

/** What a check has to show before it ends. `started` has only the first rows of a large file. From then on, a dropped file's id names a table that can be asked about. */
export type CheckEvent =
  | { type: "step"; step: Step }
  | { type: "started" | "read"; dropped: string; rows: number; columns: string[] }
  | { type: "profiled"; dropped: string; rows: number; columns: ColumnSummary[] }
  | { type: "findings"; dropped: string; findings: z.infer<typeof FindingSummary>[] };

/** What can be asked about a table's rows. */
export type RowQuery = Exclude<keyof Rows, "flaggedTable" | "inView">;

/** All the window's work on files. It reads the workspace and never writes it, so ending it at any time loses nothing. */
export class Checker {
  #emit: (event: CheckEvent) => void = () => {};
  /** The tables that the window can show, each under an id: a run's key, a dropped file's id, or QUERY_RESULT. */
  readonly #shown: Partial<
    Record<"fixed" | "run" | "incoming" | "result", { id: string; rows: Rows; checked?: Checked }>
  > = {};
  readonly #opener: Opener;
  readonly #fixer: Fixer;

  constructor(
    private readonly tables: TableStore,
    private readonly workspace: Workspace,
    makeAgain: (name: string) => File | undefined = () => undefined,
  ) {
    this.#opener = new Opener(tables, workspace, (step) => this.#emit({ type: "step", step }), makeAgain);
    this.#fixer = new Fixer({
      workspace,
      openRun: async ({ dropped, dataset, key }) => ({
        ...(await this.#opener.openRun(dropped, dataset, key)),
        file: this.#opener.inputOf(dropped),
      }),
      optionsFor: (run) => this.#opener.optionsFor(run),
      flagsOf: (key, finding) => this.#rowsOf(key).flaggedTable.flags.get(finding),
      show: (id, table) => this.#show("fixed", id, table),
    });
  }

  listen(listener: (event: CheckEvent) => void): void {
    this.#emit = listener;
  }

  /** Hears which files the window has, by `contentOf` their runs. A check compares with that of the run before. */
  setFilesAtHand(files: ReadonlyMap<string, DroppedFile>): void {
    this.#opener.atHand = files;
  }

  /** Stops the work in hand, and the query that it waits for. Open tables stay open. */
  cancel(): void {
    this.#opener.cancel();
    this.#fixer.forget();
    this.tables.engine.interrupt();
  }

  unpack(drop: Drop) {
    return unpackDrop(drop);
  }

  /** Reads the file, and says what is needed to choose its dataset. */
  async look(dropped: DroppedFile, placing: Omit<Placing, "date">) {
    const { table, fingerprint } = (await this.#receive(dropped, placing)).opened;
    return {
      fingerprint,
      columns: table.columns.map(({ name }) => ({ name })),
      // The other tables of a web page are mostly its layout.
      sheets: table.read.format === "html" ? [] : (table.read.sheets ?? []),
    };
  }

  /** The names of a parcel's tables, whether or not they can be read. */
  async tablesIn(parcel: Parcel<DroppedFile>): Promise<string[]> {
    const { tables, damaged } = await this.#opener.openParcel(parcel, { name: parcel.name });
    const names = tables.map(({ name }) => name);
    return [...names, ...damaged.map(({ name }) => tableOfFile(name, names))];
  }

  async check(dropped: DroppedFile, placing: Placing): Promise<Run> {
    const run = await this.#check(dropped, placing);
    if (placing.key !== undefined) await refuseIfFileIsClosed(this.workspace.history, run.summary);
    return run;
  }

  /** Checks each table of a parcel. `file` is the position of its file in the parcel. */
  async checkDelivery(
    parcel: Parcel<DroppedFile>,
    placing: DeliveryPlacing,
  ): Promise<{ run: Run; file: number }[]> {
    const { name, date } = placing;
    const { history } = this.workspace;
    const contents = await this.#opener.openParcel(parcel, placing);
    const memberships = await membershipsOf(contents, {
      name,
      parcel: parcel.name,
      date,
      now: new Date(),
      history,
    });
    const siblings = new Map(contents.tables.map((table) => [table.name, async () => table.opened]));
    const results = [];
    for (const { name: table, dataset, sheet, file: input, opened } of contents.tables) {
      const file = parcel.files.findIndex((dropped) => this.#opener.inputOf(dropped) === input);
      const key = await sameRun(this.workspace, { dataset, date, fingerprint: opened.fingerprint });
      const where = { dataset, date, key, sheet, delivery: memberships.get(table) };
      results.push({ file, run: await this.#check(parcel.files[file], where, siblings) });
    }
    return results;
  }

  async #check(dropped: DroppedFile, placing: Placing, siblings?: Siblings): Promise<Run> {
    const { signal } = this.#opener;
    if (!placing.plan && (await this.workspace.hasDamagedPlan(placing.dataset)))
      throw new UserError(
        `The settings and rules of ${quote(placing.dataset)} are damaged, so its files cannot be checked. Restore a backup, or change a setting to start afresh.`,
      );
    // Taken first, so that a change in the meantime leaves the run out of date and never the other way round.
    const inputs = await inputsOf(this.workspace, placing.dataset, placing.plan);
    if (signal.aborted) throw new Cancelled();
    const { opened, plan, services, flags } = await this.#receive(dropped, placing, siblings);
    const onFindings = (found: FinalFinding[]) => {
      for (const { finding, flags: cells } of found) flags.set(finding.id, cells);
      this.#emit({
        type: "findings",
        dropped: dropped.id,
        findings: found.map(({ finding }) => FindingSummary.parse(finding)),
      });
    };
    const checked = await check(
      opened,
      plan,
      { ...(await this.#opener.optionsFor(placing)), onFindings },
      services,
    );
    this.#show("run", checked.run.summary.key, checked);
    return {
      ...checked.run,
      summary: { ...checked.run.summary, inputs },
      plan: { ...plan, fixes: undefined },
    };
  }

  /** Gives a stored run its rows again, if this is its file. False if some of its findings no longer come out the same. */
  async reopen(dropped: DroppedFile, dataset: string, key: string): Promise<boolean> {
    const { checked, summary } = await this.#replay(dropped, dataset, key);
    const rows = this.#show("run", key, checked);
    return summary.findings.every((finding) => rows.has(finding));
  }

  async #replay(dropped: DroppedFile, dataset: string, key: string) {
    const { opened, plan, services, summary } = await this.#opener.openRun(dropped, dataset, key);
    const checked = await check(
      opened,
      plan,
      { ...(await this.#opener.optionsFor(summary)), replaying: summary },
      services,
    );
    return { checked: withStoredIds(checked, summary), summary };
  }

  /** What a plan would find. */
  async tryPlan(dropped: DroppedFile, placing: Placing): Promise<RunSummary> {
    const { opened, plan, services } = await this.#opener.open(dropped, placing);
    return (await check(opened, plan, await this.#opener.optionsFor(placing), services)).run.summary;
  }

  /** What the first of a plan's rules would find. */
  async tryRule(dropped: DroppedFile, placing: Placing): Promise<Trial> {
    const { opened, plan, services } = await this.#opener.open(dropped, placing);
    return tryRule(opened, plan, await this.#opener.optionsFor(placing), services);
  }

  async suggestRules(dropped: DroppedFile, placing: Placing): Promise<WrittenRule[]> {
    const { opened, plan, services } = await this.#opener.open(dropped, placing);
    return suggestRules(opened, plan, placing.date, services);
  }

  async describeReference(dataset: string, reference: ReferenceTable) {
    const { table } = await openReference(reference.name, [reference], this.#opener.begin(dataset));
    return { rows: table.rows, columns: table.columns.map(({ name }) => name) };
  }

  previewReading({ file }: DroppedFile, format: Reading["format"], settings: ReadSettings): Promise<Preview> {
    return previewReading(fromBlob(file.name, file), format, settings, this.tables.services);
  }

  /** Runs a query over a run's table, its neighbours and its reference files. The result is the table QUERY_RESULT. */
  async query(dropped: DroppedFile, dataset: string, key: string, source: string) {
    const { opened, services, summary } = await this.#opener.openRun(dropped, dataset, key);
    const references = listReferences((await this.workspace.plan(dataset)).references);
    const now = spanOf(untilOf(summary.file, summary.date)).last;
    const table = await withTablesNamed(
      source,
      referenceNames(references, services.neighbours?.names ?? []),
      (name) => openReference(name, references, services),
      (others) => {
        const tables = new Map([[MAIN_TABLE, opened], ...others]);
        if (!tables.has(dataset)) tables.set(dataset, opened);
        return this.tables.query(source, tables, now, services.progress);
      },
    );
    this.#show("result", QUERY_RESULT, { table, flags: new Map() });
    return { rows: table.rows, columns: summariesOf(table), note: readingNote(source, [opened.table]) };
  }

  async changes(compared: Compared) {
    return (await this.#compare(compared))?.excerpt();
  }

  async saveChanges(compared: Compared, fileName: string): Promise<Blob | undefined> {
    return (await this.#compare(compared))?.write(fileName);
  }

  /** The workbook that goes with the message to the sender. */
  rowsToCorrect(key: string, report: Report): Promise<Blob> {
    return rowsToCorrect({ report, cells: this.#cellsOf(key, report) });
  }

  async rowsToCorrectIn(delivery: OpenDelivery): Promise<Blob> {
    return rowsToCorrect(await this.#withCells(delivery));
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

  /** One report on a stored delivery. A table has its flagged rows if its file is at hand and still gives them all. */
  async exportDelivery(fileName: string, delivery: OpenDelivery, hidesValues: boolean): Promise<Blob> {
    return deliveryWriterFor(fileName)({ ...(await this.#withCells(delivery)), hidesValues });
  }

  async #withCells(delivery: OpenDelivery): Promise<ExportedDelivery> {
    const tables = [];
    for (const { name, report, summary } of delivery.tables) {
      const isStored = (await this.workspace.history.runKeys(summary.dataset)).includes(summary.key);
      const dropped = isStored ? this.#opener.fileOf(summary) : undefined;
      const cells = dropped && (await this.#replay(dropped, summary.dataset, summary.key)).checked;
      const rows = cells && new Rows(cells, this.tables.engine);
      tables.push({
        name,
        report,
        cells: report.findings.every((finding) => rows?.has(finding)) ? cells : undefined,
      });
    }
    const { dates, unheld, dismissed, ...exported } = delivery;
    return { ...exported, tables };
  }

  #cellsOf(key: string, { findings }: Report): Checked | undefined {
    const run = this.#shown.run?.id === key ? this.#shown.run : undefined;
    // With rows that lack some of its findings, an export would look complete and not be.
    return findings.every((finding) => run?.rows.has(finding)) ? run?.checked : undefined;
  }

  async #compare({ dataset, key, dropped, earlier }: Compared) {
    const { history } = this.workspace;
    const file = dropped ? this.#opener.inputOf(dropped) : (await keptOf(history, dataset, key))?.file;
    return (
      file &&
      compareRun(
        history,
        await this.#opener.openAsRun(file, dataset, key),
        earlier && this.#opener.inputOf(earlier),
      )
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

  /** Opens a file, and shows its rows as soon as there are any. */
  async #receive(dropped: DroppedFile, placing: Omit<Placing, "date">, siblings?: Siblings) {
    const flags = new Map<string, Flags>();
    const received = await this.#opener.open(dropped, placing, siblings, (table, isWhole) => {
      this.#show("incoming", dropped.id, { table: asPlainText(table), flags });
      const columns = table.columns.map(({ name }) => name);
      this.#emit({ type: isWhole ? "read" : "started", dropped: dropped.id, rows: table.rows, columns });
    });
    const { table } = received.opened;
    this.#show("incoming", dropped.id, { table, flags });
    this.#emit({ type: "profiled", dropped: dropped.id, rows: table.rows, columns: summariesOf(table) });
    return { ...received, flags };
  }
}

async function rowsToCorrect(exported: Exported | ExportedDelivery): Promise<Blob> {
  const workbook = await (await import("../export/letter.ts")).letterWorkbook(exported);
  if (!workbook) throw new UserError("The rows to correct are not at hand. Open the run's file again.");
  return workbook;
}
