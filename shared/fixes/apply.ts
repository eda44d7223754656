import { UserError } from "../basics/errors.ts";
import { hashOf } from "../basics/hash.ts";
import { sum } from "../basics/lists.ts";
import { count, formatNumber } from "../basics/wording.ts";
import { SharedScan } from "../expression/shared-scan.ts";
import type { Profile } from "../profile/profile.ts";
import type { Surroundings } from "../rules/view.ts";
import { cellAt } from "../table/column.ts";
import type { Effect, StepContext } from "./definition.ts";
import { Draft, type DraftColumn } from "./draft.ts";
import { type FixStep, typeOfStep } from "./step.ts";

export interface CellChange {
  row: number;
  column: string;
  old: string | null;
  new: string | null;
}

/** What one step did. */
export interface StepResult extends Pick<Effect, "into"> {
  step: FixStep;
  /** By row, then by column. */
  changes: CellChange[];
  removed: Int32Array;
  unmatched: number;
  notes: string[];
  /** Why it could not run, where that stops nothing else. */
  error?: string;
}

export interface FixOptions extends Omit<Surroundings, "scan"> {
  /** A step that cannot run is then passed over with its error, where otherwise it stops all. */
  isLenient?: boolean;
}

/** A table with some steps applied. The source is never changed. */
export class Fixed {
  readonly draft: Draft;
  readonly results: StepResult[] = [];
  /** The rows that any step has changed, by column. */
  readonly #touched = new Map<DraftColumn, Set<number>>();
  /** Stands for all the steps so far, and for what their expressions see. */
  #trail: string;

  constructor(
    readonly source: Profile,
    private readonly options: FixOptions,
  ) {
    this.draft = new Draft(source, options.progress);
    this.#trail = hashOf([JSON.stringify([options.scripts, options.now])]);
  }

  /** What the next step will see. */
  get context(): StepContext {
    const { source, draft, options } = this;
    const trail = this.#trail;
    return {
      ...options,
      draft,
      scan: new SharedScan(options.engine),
      async remember<Value>(question: unknown, compute: () => Promise<Value>) {
        const answers = source.cache.get(source, "fixes", () => new Map<string, unknown>());
        const key = trail + JSON.stringify(question);
        if (!answers.has(key)) answers.set(key, await compute());
        return answers.get(key) as Value;
      },
    };
  }

  async apply(steps: readonly FixStep[]): Promise<this> {
    for (const [at, step] of steps.entries()) {
      await this.options.progress({ label: "Fixing", done: at / steps.length });
      try {
        this.results.push(this.#record(step, step.off ? {} : await typeOfStep(step).run(step, this.context)));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        if (!this.options.isLenient)
          throw new UserError(`Step ${this.results.length + 1} (${step.type}) cannot run. ${error.message}`);
        this.results.push({ ...this.#record(step, {}), error: error.message });
      }
      if (!step.off) this.#trail = hashOf([this.#trail, JSON.stringify(step)]);
    }
    return this;
  }

  /** The rows that are left and differ from the source in this column, ascending. */
  changedRows(column: DraftColumn): Int32Array {
    const differs = (row: number) => this.draft.has(row) && column.at(row) !== cellAt(column.source, row);
    return Int32Array.from(this.#touched.get(column) ?? [])
      .filter(differs)
      .sort();
  }

  get hasOtherColumns(): boolean {
    const { columns } = this.draft;
    return (
      columns.length < this.source.columns.length || columns.some(({ name, source }) => name !== source.name)
    );
  }

  /** The counts. The rows that came in are always those that go out, were merged and were removed. */
  summary() {
    const { results, draft, source } = this;
    const merged = sum(results.map(({ into }) => into?.size ?? 0));
    const unmatched = sum(results.map((result) => result.unmatched));
    return {
      rows: {
        in: source.rows,
        out: draft.rows.length,
        merged,
        removed: source.rows - draft.rows.length - merged,
      },
      cells: sum(draft.columns.map((column) => this.changedRows(column).length)),
      steps: results.map(({ step, changes, removed, unmatched, error }) => ({
        type: step.type,
        cells: changes.length,
        rows: removed.length,
        unmatched,
        error,
      })),
      notes: [
        ...results.flatMap(({ notes }, at) => notes.map((note) => `Step ${formatNumber(at + 1)}: ${note}`)),
        ...(unmatched > 0
          ? [`${count(unmatched, "edit")} found no cell, or more than one, and changed nothing.`]
          : []),
      ],
    };
  }

  #record(
    step: FixStep,
    { rewrites = [], removed = new Int32Array(0), into, unmatched = 0, notes = [] }: Effect,
  ): StepResult {
    const { draft } = this;
    const changes: CellChange[] = [];
    for (const { column, rows, textAt } of rewrites.toSorted(
      (a, b) => draft.columns.indexOf(a.column) - draft.columns.indexOf(b.column),
    )) {
      const touched = this.#touched.get(column) ?? new Set();
      this.#touched.set(column, touched);
      for (const row of rows) {
        if (!draft.has(row)) continue;
        const [old, text] = [column.at(row), textAt(row)];
        if (old === text) continue;
        changes.push({ row, column: column.name, old, new: text });
        column.set(row, text);
        touched.add(row);
      }
    }
    if (removed.length > 0) draft.remove(removed);
    return { step, changes: changes.sort((a, b) => a.row - b.row), removed, into, unmatched, notes };
  }
}
