import { UserError } from "../basics/errors.ts";
import { hashOf } from "../basics/hash.ts";
import { canonicalJson } from "../basics/json.ts";
import { uniqueItems } from "../basics/lists.ts";
import { type Change, type HistoryStore, partsAt, WORKSPACE } from "../history/store.ts";
import { Transaction } from "../history/transaction.ts";
import type { Confirmation, Done } from "./commands/edit.ts";
import { type Command, carryOut } from "./commands/index.ts";
import { isFileContent } from "./references.ts";
import { Workspace } from "./workspace.ts";

/** The log holds whole records, a deleted dataset's among them, so it is kept short. */
const MAX_UNDO = 50;

/** Runs work while no other holder of the lock does, in this window or another. */
export type Lock = <Result>(work: () => Promise<Result>) => Promise<Result>;

export type CommandOutcome =
  | ({ status: "done" | "unchanged" } & Done)
  /** Nothing was written. Run the command again with this as `agreed`, once the user has said yes to it. */
  | { status: "unconfirmed"; confirmation: Confirmation };

/** A command that can be undone, or an undone one that can be done again. */
export interface UndoStep extends Pick<Done, "dataset" | "renamed"> {
  title: string;
}

interface LoggedStep extends UndoStep {
  /** The records as they were before. */
  inverse: Change[];
  /** What the inverse may be applied to. */
  state: string;
}

/**
 * The one way to change the workspace. Each command reads and writes under a lock that all windows share, and its
 * writes are stored together or not at all. Its inverse is the records that it changed, as they were.
 */
export class CommandQueue {
  readonly #done: LoggedStep[] = [];
  readonly #undone: LoggedStep[] = [];

  constructor(
    private readonly store: HistoryStore,
    private readonly lock: Lock,
    private readonly clock = () => new Date(),
  ) {}

  get nextUndo(): UndoStep | undefined {
    return this.#done.at(-1);
  }

  get nextRedo(): UndoStep | undefined {
    return this.#undone.at(-1);
  }

  /** An agreement holds only for the consequences that were shown. If they have changed since, it asks again. */
  execute(command: Command, agreed?: Confirmation): Promise<CommandOutcome> {
    return this.lock(async () => {
      const transaction = new Transaction(this.store);
      let confirmation: Confirmation | undefined;
      const confirm = (next: Confirmation) => {
        confirmation = {
          ...next,
          ...confirmation,
          consequences: [...(confirmation?.consequences ?? []), ...next.consequences],
        };
      };
      const done = await carryOut(
        { workspace: new Workspace(transaction), now: this.clock(), confirm },
        command,
      );
      if (confirmation && canonicalJson(confirmation) !== canonicalJson(agreed))
        return { status: "unconfirmed", confirmation };

      const inverse = await this.#write(transaction.changes);
      if (done.title !== undefined && inverse.length > 0) {
        this.#undone.length = 0;
        await this.#log(
          this.#done,
          { title: done.title, dataset: done.dataset, renamed: done.renamed },
          inverse,
        );
      }
      return { ...done, status: inverse.length > 0 ? "done" : "unchanged" };
    });
  }

  /** Gives the step that it undid, if there was one. */
  undo(): Promise<UndoStep | undefined> {
    return this.#reverse(this.#done, this.#undone, "undone");
  }

  redo(): Promise<UndoStep | undefined> {
    return this.#reverse(this.#undone, this.#done, "done again");
  }

  #reverse(from: LoggedStep[], to: LoggedStep[], participle: string): Promise<UndoStep | undefined> {
    return this.lock(async () => {
      const last = from.at(-1);
      if (!last) return undefined;
      const { inverse, state, ...step } = last;
      if ((await this.#stateAround(inverse)) !== state) {
        // The step stays, or the next undo would pass over it and take back an older one.
        throw new UserError(
          `“${step.title}” cannot be ${participle}: the workspace has changed since, in another window.`,
        );
      }
      const opposite = await this.#write(inverse);
      from.pop();
      const reversed: UndoStep = {
        ...step,
        renamed: step.renamed?.map(([before, after]) => [after, before]),
      };
      await this.#log(to, reversed, opposite);
      return reversed;
    });
  }

  /** Stores the changes that make a difference, and gives their inverse. */
  async #write(changes: readonly Change[]): Promise<Change[]> {
    const [effective, inverse]: Change[][] = [[], []];
    for (const change of changes) {
      const parts = await partsAt(this.store, change);
      // A damaged record has no parts, and is still there to be removed.
      const isThere =
        parts !== undefined || (await this.store.keys(change.dataset, change.shelf)).includes(change.key);
      if (change.parts ? canonicalJson(change.parts) === canonicalJson(parts) : !isThere) continue;
      effective.push(change);
      inverse.push({ ...change, parts });
    }
    if (effective.length > 0) await this.store.write(effective);
    return inverse;
  }

  async #log(log: LoggedStep[], step: UndoStep, inverse: Change[]): Promise<void> {
    if (log.push({ ...step, inverse, state: await this.#stateAround(inverse) }) > MAX_UNDO) log.shift();
  }

  /**
   * A fingerprint of the datasets that some changes touch, and of what all datasets share. Changes to what is shared
   * touch every dataset. It leaves out what checking a run again alters, so that this never blocks an undo.
   */
  async #stateAround(changes: readonly Change[]): Promise<string> {
    const touched = uniqueItems(changes.map(({ dataset }) => dataset));
    const datasets = touched.includes(WORKSPACE) ? await this.store.datasets() : touched;
    const workspace = new Workspace(this.store);
    const state: unknown[] = [];
    for (const dataset of uniqueItems([WORKSPACE, ...datasets]).sort()) {
      const settings = (await this.store.keys(dataset, "settings")).filter((key) => !isFileContent(key));
      state.push(
        dataset,
        await workspace.history.runKeys(dataset),
        (await workspace.history.decisions(dataset)).map(({ id, note }) => [id, note]),
        await this.store.read(dataset, "settings", settings),
      );
    }
    return hashOf([canonicalJson(state)]);
  }
}
