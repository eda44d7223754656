import { UserError } from "../../shared/basics/errors.ts";
import { Cancelled, type Step } from "../../shared/basics/progress.ts";
import { quote } from "../../shared/basics/wording.ts";
import { check, type HostServices, type Opened, open } from "../../shared/check/check.ts";
import { previewReading } from "../../shared/check/preview.ts";
import { referencesOf } from "../../shared/check/references.ts";
import { suggestRules } from "../../shared/check/suggest.ts";
import { tryRule } from "../../shared/check/trial.ts";
import type { Exported } from "../../shared/export/exporter.ts";
import { exporterFor } from "../../shared/export/index.ts";
import { Rows } from "../../shared/grid/rows.ts";
import type { Run, RunSummary } from "../../shared/history/run.ts";
import type { HistoryStore } from "../../shared/history/store.ts";
import type { Plan } from "../../shared/plan/plan.ts";
import type { FileResolver } from "../../shared/plan/rules.ts";
import { fromBlob } from "../../shared/read/input.ts";
import type { Reading, ReadSettings } from "../../shared/read/settings.ts";
import { HistoryWithout } from "../../shared/workspace/placing.ts";
import { filesOf } from "../../shared/workspace/plan-files.ts";
import { Workspace } from "../../shared/workspace/workspace.ts";
import { paced } from "./pace.ts";

/** A browser ends a page that takes much more memory than such a file needs. */
const MAX_GIGABYTES = 2;

/** A file loses its identity on the way to the worker, so it travels with an id. */
export interface Delivery {
  id: string;
  file: File;
}

/** The dataset and date to check a file as. */
export interface Placing extends Pick<RunSummary, "dataset" | "date"> {
  /** The run that the result takes the place of, with its decisions. */
  key?: string;
  /** The run that this file was until now, which must not be its own baseline. */
  leaving?: string;
}

/** What can be asked about a run's rows. */
export type RowQuery = Exclude<keyof Rows, "flaggedTable">;

/** All that the worker does. It reads history and never writes it, so ending it at any moment loses nothing. */
export class Checker {
  #show: (step: Step) => void = () => {};
  #work = new AbortController();
  #opened?: { signature: string; opened: Opened };
  /** The rows of one run stay in memory: the one that was last checked or reopened. */
  #held?: { key: string; rows: Rows };
  /** So do the reference tables of one dataset. */
  #files?: { dataset: string; fileNamed: FileResolver };

  constructor(
    private readonly services: Omit<HostServices, "progress" | "fileNamed">,
    private readonly store: HistoryStore,
  ) {}

  onStep(show: (step: Step) => void): void {
    this.#show = show;
  }

  cancel(): void {
    this.#work.abort();
  }

  /** Reads the file, and says what is needed to choose its dataset. */
  async look(delivery: Delivery, plan: Plan, dataset: string) {
    const { table, fingerprint } = await this.#open(delivery, plan, this.#begin(dataset));
    return { fingerprint, read: table.read, columns: table.columns.map(({ name }) => ({ name })) };
  }

  async check(delivery: Delivery, plan: Plan, placing: Placing): Promise<Run> {
    const checked = await this.#check(delivery, plan, placing);
    this.#held = { key: checked.run.summary.key, rows: new Rows(checked, this.services.engine) };
    return checked.run;
  }

  /** What a plan would find. The held rows stay as they are. */
  async tryPlan(delivery: Delivery, plan: Plan, placing: Placing): Promise<RunSummary> {
    return (await this.#check(delivery, plan, placing)).run.summary;
  }

  /** What the first of a plan's rules would find. */
  async tryRule(delivery: Delivery, plan: Plan, { dataset, date }: Placing) {
    const services = this.#begin(dataset);
    const history = new HistoryWithout(this.store);
    return tryRule(await this.#open(delivery, plan, services), plan, { dataset, date, history }, services);
  }

  async suggestRules(delivery: Delivery, plan: Plan, { dataset, date }: Placing) {
    const services = this.#begin(dataset);
    return suggestRules(await this.#open(delivery, plan, services), plan, date, services);
  }

  async describeReference(plan: Plan, dataset: string, name: string) {
    const { rows, columns } = await referencesOf(plan, this.#begin(dataset))(name);
    return { rows, columns: columns.map((column) => column.name) };
  }

  /** Gives a kept run its rows again, if this is its file. False if today's plan no longer finds what the run did. */
  async reopen(delivery: Delivery, plan: Plan, run: RunSummary): Promise<boolean> {
    if ((await this.look(delivery, plan, run.dataset)).fingerprint !== run.fingerprint) {
      throw new UserError(
        `${quote(delivery.file.name)} does not hold the data of this run. Look for ${quote(run.file)} as it was when it was checked.`,
      );
    }
    const { summary } = await this.check(delivery, plan, run);
    const { length } = run.findings;
    return (
      summary.findings.length === length && run.findings.every((finding) => this.#held?.rows.has(finding))
    );
  }

  previewReading({ file }: Delivery, format: Reading["format"], settings: ReadSettings) {
    return previewReading(fromBlob(file.name, file), format, settings, this.services);
  }

  ask(key: string, query: RowQuery, parameters: unknown[]): unknown {
    if (this.#held?.key !== key) throw new Cancelled();
    return Reflect.apply(this.#held.rows[query], this.#held.rows, parameters);
  }

  export(key: string, fileName: string, exported: Omit<Exported, "cells">): Promise<Blob> {
    const rows = this.#held?.key === key ? this.#held.rows : undefined;
    // With rows that lack some of its findings, an export would look complete and not be.
    const cells = exported.report.findings.every((finding) => rows?.has(finding))
      ? rows?.flaggedTable
      : undefined;
    return exporterFor(fileName).write({ ...exported, cells });
  }

  #begin(dataset: string): HostServices {
    this.#work = new AbortController();
    if (this.#files?.dataset !== dataset)
      this.#files = { dataset, fileNamed: filesOf(new Workspace(this.store), dataset) };
    const { fileNamed } = this.#files;
    return {
      ...this.services,
      fileNamed,
      allowMissingColumns: true,
      progress: paced(this.#show, this.#work.signal),
    };
  }

  async #open({ id, file }: Delivery, plan: Plan, services: HostServices): Promise<Opened> {
    if (file.size > MAX_GIGABYTES * 1e9) {
      throw new UserError(
        `${quote(file.name)} is past the window's limit of ${MAX_GIGABYTES} GB. Check it on the command line with “assay check”.`,
      );
    }
    const types = Object.entries(plan.columns ?? {}).flatMap(([name, { type }]) =>
      type ? [name, type] : [],
    );
    const signature = JSON.stringify([id, plan.read ?? {}, types]);
    if (this.#opened?.signature !== signature) {
      this.#opened = { signature, opened: await open(fromBlob(file.name, file), plan, services) };
    }
    return this.#opened.opened;
  }

  async #check(delivery: Delivery, plan: Plan, { dataset, date, key, leaving }: Placing) {
    const services = this.#begin(dataset);
    const opened = await this.#open(delivery, plan, services);
    const history = new HistoryWithout(this.store, leaving);
    return check(opened, plan, { dataset, date, key, now: new Date(), history }, services);
  }
}
