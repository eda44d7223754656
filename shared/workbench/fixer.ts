import { UserError } from "../basics/errors.ts";
import { hashOf } from "../basics/hash.ts";
import { lowerBound } from "../basics/indices.ts";
import { sum, uniqueItems } from "../basics/lists.ts";
import { Cancelled } from "../basics/progress.ts";
import { formatNumber } from "../basics/wording.ts";
import type { Checked, RunOptions } from "../check/check.ts";
import { applyFixes, checkFixed } from "../check/fix.ts";
import type { HostServices } from "../check/services.ts";
import { cleanExtensions, cleanFile, logOf, removedRowsOf } from "../export/clean/clean.ts";
import type { Flags } from "../findings/detection.ts";
import { subjectOf } from "../findings/finding.ts";
import type { Fixed } from "../fixes/apply.ts";
import { type CLUSTER_METHODS, similarValues } from "../fixes/clusters.ts";
import type { MergeStep } from "../fixes/decisions.ts";
import { type Mended, progressOn, stillPending } from "../fixes/pending.ts";
import { nearestMiss, reviewOf } from "../fixes/review.ts";
import type { WrittenStep } from "../fixes/step.ts";
import { merge } from "../fixes/steps/merge.ts";
import { isOfRowIn, type Proposal, proposalsOf, rowKeyOf, stepsFor } from "../fixes/suggested.ts";
import { changedCells } from "../grid/changed-cells.ts";
import type { FlaggedTable } from "../grid/view.ts";
import type { RunSummary } from "../history/run.ts";
import { parseOrExplain } from "../plan/mistakes.ts";
import { type Plan, parsePlan, weighingOf } from "../plan/plan.ts";
import type { Profile } from "../profile/profile.ts";
import { summariesOf } from "../profile/summary.ts";
import type { InputFile } from "../read/input.ts";
import { scoreRun } from "../scoring/score.ts";
import { needsAttention } from "../scoring/standing.ts";
import type { OpenTable } from "../store/table-store.ts";
import { cellAt, cellsOfRow } from "../table/column.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The steps as they are, and those before a merge that is under review. */
const KEPT_STATES = 2;
const PREVIEWED = 8;

/** A run's file and some steps. Every answer depends on these alone, and on no earlier question. */
export interface Fixing {
  dropped: { id: string; file: File };
  dataset: string;
  key: string;
  checkedAt: string;
  steps: readonly WrittenStep[];
}

interface OpenedRun {
  file: InputFile;
  opened: OpenTable;
  plan: Plan;
  services: HostServices;
  summary: RunSummary;
}

interface State extends OpenedRun {
  fixed: Fixed;
  remaining(): Promise<Profile>;
  checked?: Promise<Checked>;
  isVerdictWanted?: boolean;
}

interface Host {
  workspace: Workspace;
  openRun(fixing: Fixing): Promise<OpenedRun>;
  optionsFor(run: RunSummary): Promise<RunOptions>;
  /** The cells of a finding in the file as received. */
  flagsOf(key: string, finding: string): Flags | undefined;
  show(id: string, table: FlaggedTable): void;
}

/** A cell by its position in the file as received, or as fixed. */
export interface CellPlace {
  row: number;
  column: number;
  isFixed: boolean;
}

export type Suggested = Omit<Proposal, "rows"> & { cells: number };
export type FixQuery = Exclude<keyof Fixer, "forget">;

/** The window's work on a run's steps. It gives steps to add, and leaves storing them to a command. */
export class Fixer {
  readonly #states = new Map<string, Promise<State>>();

  constructor(private readonly host: Host) {}

  /** A state belongs to the work that made it, and is of no use once that has been cancelled. */
  forget(): void {
    this.#states.clear();
  }

  async outcome(fixing: Fixing) {
    const { file, fixed } = await this.#stateOf(fixing);
    const summary = fixed.summary();
    return {
      ...summary,
      extensions: cleanExtensions(file.name, fixed.source.read),
      steps: summary.steps.map((step, at) => ({ ...step, notes: fixed.results[at].notes })),
    };
  }

  /**
   * The score and findings as fixed, under today's decisions. History describes files as received, so what differs from earlier
   * runs is not judged again and keeps its points.
   */
  async verdict(fixing: Fixing) {
    const state = await this.#stateOf(fixing);
    const { workspace } = this.host;
    const { summary } = state;
    const { dataset } = summary;
    state.isVerdictWanted = true;
    state.checked ??= this.#check(state);
    const { run } = await state.checked;
    const findings = [
      ...run.summary.findings,
      ...summary.findings.filter(({ layer }) => layer === "adaptive"),
    ];
    const weighing = weighingOf(await workspace.plan(dataset), run.detail.columns);
    const scored = scoreRun({ ...run.summary, findings }, await workspace.history.review(dataset), weighing);
    // Stray spaces make values look different, so mending them can bring other faults to light.
    const received = new Set(summary.findings.map(subjectOf));
    const left = scored.findings.filter(needsAttention);
    return {
      score: scored.score,
      findings: left.map((finding) => ({ ...finding, isUncovered: !received.has(subjectOf(finding)) })),
    };
  }

  /** Stops the check for a verdict that is no longer wanted, which would hold up the next edit. */
  async dropVerdict(fixing: Fixing): Promise<void> {
    const state = await this.#states.get(idOf(fixing))?.catch(() => undefined);
    if (state) state.isVerdictWanted = false;
  }

  /** Opens the fixed table for the grid. Its changed cells are marked, under the names of their columns. */
  async show(fixing: Fixing) {
    const { fixed, remaining } = await this.#stateOf(fixing);
    const [id, table] = [idOf(fixing), await remaining()];
    this.host.show(id, { table, flags: changedCells(fixed, table) });
    return { id, rows: table.rows, columns: summariesOf(table) };
  }

  /** What one more step would do, with some different examples. */
  async preview(fixing: Fixing, step: WrittenStep) {
    const { fixed } = await this.#apply({ ...fixing, steps: [...fixing.steps, { ...step, off: false }] });
    const { changes, removed, notes, error } = fixed.results[fixing.steps.length];
    const examples = new Map<string, (typeof changes)[number]>();
    for (const change of changes) {
      if (examples.size === PREVIEWED) break;
      examples.set(JSON.stringify([change.column, change.old]), change);
    }
    return {
      cells: changes.length,
      rows: removed.length,
      examples: [...examples.values()],
      removed: Array.from(removed.subarray(0, PREVIEWED), (row) => cellsOfRow(fixed.source, row)),
      head: fixed.source.columns.map(({ name }) => name),
      notes,
      error,
    };
  }

  /** What a finding suggests and the steps have not yet done, by value. */
  async suggestions(fixing: Fixing, finding: string): Promise<Suggested[]> {
    const pending = this.#pending(await this.#stateOf(fixing), [finding]);
    return pending.map(({ rows, ...proposal }) => ({ ...proposal, cells: rows.length }));
  }

  /** For each finding that the steps do something about, by its id. */
  async progress(fixing: Fixing): Promise<Map<string, Mended>> {
    const { fixed, summary } = await this.#stateOf(fixing);
    const progress = new Map<string, Mended>();
    for (const { id, kind } of summary.findings) {
      const flags = this.host.flagsOf(fixing.key, id);
      const made = flags && progressOn(fixed.draft, flags, kind === "whitespace");
      if (made?.rows) progress.set(id, made);
    }
    return progress;
  }

  /** `values` has an entry for each of the finding's suggestions: the value to write, or undefined to pass it over. */
  async stepsToTake(
    fixing: Fixing,
    finding: string,
    values: readonly (string | null | undefined)[],
  ): Promise<WrittenStep[]> {
    const state = await this.#stateOf(fixing);
    const pending = this.#pending(state, [finding]);
    const { layer, kind } = state.summary.findings.find(({ id }) => id === finding) ?? {};
    // Unlike a list of values, this also mends next month's.
    if (kind === "whitespace" && pending.length > 0 && pending.every(({ to }, at) => to === values[at]))
      return [{ type: "trim", columns: [pending[0].column] }];
    const isOfRow = isOfRowIn(layer);
    const taken = pending.flatMap((proposal, at) => {
      const to = values[at];
      return to === undefined || to === proposal.from ? [] : { ...proposal, to: to || null, isOfRow };
    });
    return stepsFor(await state.remaining(), taken);
  }

  /** How many cells of some findings still have a safe suggestion. */
  async untidyCells(fixing: Fixing, findings: readonly string[]): Promise<number> {
    return sum(this.#safeOnes(await this.#stateOf(fixing), findings).map(({ rows }) => rows.length));
  }

  /** The steps that take those suggestions. Spaces are trimmed in every column, which also serves later files. */
  async housekeeping(fixing: Fixing, findings: readonly string[]): Promise<WrittenStep[]> {
    const state = await this.#stateOf(fixing);
    const ofKind = (kind: string) =>
      state.summary.findings
        .filter((found) => found.kind === kind && findings.includes(found.id))
        .map(({ id }) => id);
    const garbled = uniqueItems(this.#safeOnes(state, ofKind("garbled")).map(({ column }) => column));
    const general: WrittenStep[] = [];
    // Garbled text may hold what looks like a space, so it is mended first.
    if (garbled.length > 0) general.push({ type: "ungarble", columns: garbled });
    if (this.#safeOnes(state, ofKind("whitespace")).length > 0) general.push({ type: "trim" });

    const next = await this.#stateOf({ ...fixing, steps: [...fixing.steps, ...general] });
    const variants = this.#safeOnes(next, ofKind("variant"));
    return variants.length > 0 ? [...general, ...stepsFor(await next.remaining(), variants)] : general;
  }

  /** A cell as the next step would find it. It has no `key` if another row is just like its own. */
  async cell(fixing: Fixing, place: CellPlace) {
    const { fixed, remaining } = await this.#stateOf(fixing);
    const { draft, source } = fixed;
    const row = place.isFixed ? draft.rows[place.row] : place.row;
    const column = place.isFixed
      ? draft.columns[place.column]
      : draft.columns.find((candidate) => candidate.source === source.columns[place.column]);
    if (!column || !draft.has(row))
      throw new UserError(
        `A step takes this ${column ? "row" : "column"} out, so the cell cannot be edited.`,
      );
    const [table, position] = [await remaining(), lowerBound(draft.rows, row)];
    const cells = table.columns[draft.columns.indexOf(column)];
    const [key, text] = [rowKeyOf(table, position, [cells]), cellAt(cells, position)];
    const found = draft.find(key).filter((other) => (column.at(other) || null) === (text || null));
    return {
      column: column.name,
      text,
      key: found.length === 1 ? key : undefined,
      alike: text === null ? 1 : cells.counts[cells.codes[position]],
    };
  }

  async similarValues(fixing: Fixing, name: string, method: (typeof CLUSTER_METHODS)[number]) {
    const { fixed, remaining } = await this.#stateOf(fixing);
    const at = fixed.draft.columns.indexOf(fixed.draft.column(name));
    return similarValues((await remaining()).columns[at], method);
  }

  async columns(fixing: Fixing): Promise<string[]> {
    return (await this.#stateOf(fixing)).fixed.draft.columns.map(({ name }) => name);
  }

  async review(fixing: Fixing, step: MergeStep, place: number) {
    return reviewOf(
      parseOrExplain(merge.schema, step, "The merge"),
      place,
      (await this.#stateOf(fixing)).fixed.context,
    );
  }

  async nearestMiss(fixing: Fixing, step: MergeStep) {
    return nearestMiss(
      parseOrExplain(merge.schema, step, "The merge"),
      (await this.#stateOf(fixing)).fixed.context,
    );
  }

  /** The clean file, its log and the removed rows. All are made before any is saved. */
  async files(fixing: Fixing, name: string) {
    const { file, fixed, plan, services } = await this.#stateOf(fixing);
    for (const [at, { error }] of fixed.results.entries())
      if (error)
        throw new UserError(`Nothing was saved, since step ${formatNumber(at + 1)} cannot run. ${error}`);
    const { pieces, notes } = await cleanFile(file, fixed, name, {
      ...services.tables.services,
      settings: plan.read ?? {},
    });
    return { clean: new Blob(pieces), log: logOf(fixed), removed: removedRowsOf(fixed), notes };
  }

  async #check(state: State): Promise<Checked> {
    const { opened, fixed, plan, services, summary } = state;
    const options = await this.host.optionsFor(summary);
    return checkFixed(opened, fixed, { ...plan, adaptive: false }, options, {
      ...services,
      async progress(step) {
        await services.progress(step);
        if (state.isVerdictWanted) return;
        state.checked = undefined;
        throw new Cancelled();
      },
    });
  }

  #pending({ fixed, summary }: State, findings: readonly string[]): Proposal[] {
    const flags = findings.flatMap((id) => this.host.flagsOf(summary.key, id) ?? []);
    return stillPending(fixed.draft, flags.flatMap(proposalsOf));
  }

  #safeOnes(state: State, findings: readonly string[]): Proposal[] {
    return this.#pending(state, findings).filter(({ grade }) => grade === "safe");
  }

  #stateOf(fixing: Fixing): Promise<State> {
    const id = idOf(fixing);
    const state = this.#states.get(id) ?? this.#apply(fixing);
    this.#states.delete(id);
    this.#states.set(id, state);
    for (const old of [...this.#states.keys()].slice(0, -KEPT_STATES)) this.#states.delete(old);
    // What failed is tried again.
    state.catch(() => this.#states.delete(id));
    return state;
  }

  async #apply(fixing: Fixing): Promise<State> {
    const run = await this.host.openRun(fixing);
    const plan = { ...run.plan, fixes: parsePlan({ fixes: fixing.steps }).fixes };
    const fixed = await applyFixes(run.opened, plan, run.summary.date, run.services, true);
    let table: Promise<Profile> | undefined;
    return { ...run, fixed, remaining: () => (table ??= fixed.draft.remaining()) };
  }
}

const idOf = ({ dropped, dataset, key, checkedAt, steps }: Fixing) =>
  `fixed ${hashOf([dropped.id, dataset, key, checkedAt, JSON.stringify(steps)])}`;
