import type * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { compareTexts, groupBy } from "../basics/lists.ts";
import { quote } from "../basics/wording.ts";
import { placeOfMarks } from "../findings/finding.ts";
import { Decision, decidedOn, Review } from "../scoring/review.ts";
import { timeKey } from "./keys.ts";
import { Run } from "./run.ts";
import { asStretches } from "./skipped.ts";
import {
  type Address,
  addressesIn,
  type Change,
  type HistoryStore,
  partsAt,
  type RecordKind,
  WORKSPACE,
} from "./store.ts";

const RUNS_PER_SEARCH = 20;

export type Ruling = Pick<Decision, "status" | "note" | "always">;

/** The runs and decisions of every dataset. What a store hands back is checked here, once. */
export class History {
  /** The records that could not be read so far. They are passed over and left as they are. */
  readonly damaged = new Map<string, Address>();

  constructor(readonly store: HistoryStore) {}

  async datasets(): Promise<string[]> {
    return (await this.store.datasets()).filter((name) => name !== WORKSPACE).sort(compareTexts);
  }

  /** Oldest first, revisions included. */
  runKeys(dataset: string): Promise<string[]> {
    return this.store.keys(dataset, "runs");
  }

  /** The chosen parts of each run that can be read. */
  async runs<Part extends keyof Run>(
    dataset: string,
    keys: readonly string[],
    parts: readonly Part[],
  ): Promise<Pick<Run, Part>[]> {
    const wanted = Object.fromEntries(parts.map((part) => [part, true as const]));
    return (await this.read(dataset, "runs", keys, Run.pick(wanted as never), parts)) as Pick<Run, Part>[];
  }

  /** The newest run that can be read; with `before`, the one that such a run follows or corrects. */
  async latest(dataset: string, before?: string): Promise<Run["summary"] | undefined> {
    const keys = (await this.runKeys(dataset)).filter((key) => before === undefined || key < before);
    return this.#search(dataset, keys, (run) => run, 1);
  }

  save(run: Run): Promise<void> {
    const { dataset, key } = run.summary;
    const source = { ...run.detail.source, skipped: asStretches(run.detail.source.skipped) };
    return this.store.write([
      { dataset, shelf: "runs", key, parts: { ...run, detail: { ...run.detail, source } } },
    ]);
  }

  /** Replaces a stored run's summary, and leaves its other parts as they are. */
  async saveSummary(summary: Run["summary"]): Promise<void> {
    const address = { dataset: summary.dataset, shelf: "runs", key: summary.key } as const;
    await this.store.write([{ ...address, parts: { ...(await partsAt(this.store, address)), summary } }]);
  }

  /**
   * The run goes with the decisions made on it, except those that other runs rest on: exemptions, and decisions on
   * values that another run has too. Of these, only the marks of such values stay.
   */
  async removeRun(dataset: string, key: string): Promise<void> {
    const lasting = await this.decisionsOutlasting(dataset, key);
    const others = (await this.runKeys(dataset)).filter((other) => other !== key);
    const going = (await this.decisions(dataset)).filter(({ run }) => run === key || others.length === 0);
    await this.store.write([
      ...going.map(({ id }) =>
        decisionChange(
          dataset,
          id,
          lasting.find((decision) => decision.id === id),
        ),
      ),
      { dataset, shelf: "files", key },
      { dataset, shelf: "runs", key },
    ]);
  }

  /** The decisions on a run that would stay without it, as they would then be. */
  async decisionsOutlasting(dataset: string, key: string): Promise<Decision[]> {
    const made = (await this.review(dataset)).inForce.filter(
      ({ run, status }) => run === key && status !== "resolved",
    );
    const others = (await this.runKeys(dataset)).filter((other) => other !== key);
    if (made.length === 0 || others.length === 0) return [];
    const runs = await this.runs(dataset, others, ["summary"]);
    const findings = groupBy(
      runs.flatMap(({ summary }) => summary.findings),
      placeOfMarks,
    );
    return made.flatMap((decision) => {
      const elsewhere = new Set(findings.get(placeOfMarks(decision))?.flatMap(({ marks }) => marks));
      const marks = decision.marks.filter((mark) => elsewhere.has(mark));
      return decision.always || marks.length > 0 ? { ...decision, marks } : [];
    });
  }

  async decisions(dataset: string): Promise<Decision[]> {
    const keys = await this.store.keys(dataset, "decisions");
    return this.read(dataset, "decisions", keys, Decision);
  }

  async review(dataset: string): Promise<Review> {
    return new Review(await this.decisions(dataset));
  }

  /** Records a decision on a finding of the given run, or else of the newest run that has it. */
  async decide(
    dataset: string,
    findingId: string,
    ruling: Ruling,
    now: Date,
    runKey?: string,
  ): Promise<Decision> {
    const keys = runKey ? [runKey] : await this.runKeys(dataset);
    const found = await this.#search(dataset, keys, ({ key, findings }) => {
      const finding = findings.find(({ id }) => id === findingId);
      return finding && { ...finding, run: key };
    });
    if (!found)
      throw new UserError(
        `No run of ${quote(dataset)} has a finding ${quote(findingId)}. Its id is in the run's report.`,
      );
    const decision = { id: timeKey(now), at: now.toISOString(), ...ruling, ...decidedOn(found, found.run) };
    await this.saveDecisions(dataset, [decision]);
    return decision;
  }

  saveDecisions(dataset: string, decisions: readonly Decision[]): Promise<void> {
    return this.store.write(decisions.map((decision) => decisionChange(dataset, decision.id, decision)));
  }

  removeDecisions(dataset: string, ids: readonly string[]): Promise<void> {
    return this.store.write(ids.map((id) => decisionChange(dataset, id)));
  }

  /** Goes through the runs, newest first, until one gives an answer. */
  async #search<Answer>(
    dataset: string,
    keys: readonly string[],
    ask: (run: Run["summary"]) => Answer | undefined,
    batch = RUNS_PER_SEARCH,
  ) {
    for (let end = keys.length; end > 0; end -= batch) {
      const runs = await this.runs(dataset, keys.slice(Math.max(0, end - batch), end), ["summary"]);
      const answer = runs.map(({ summary }) => ask(summary)).findLast((found) => found !== undefined);
      if (answer !== undefined) return answer;
    }
    return undefined;
  }

  /** The records of a dataset that could not be read, and are still there. */
  async damagedIn(dataset: string): Promise<Address[]> {
    const present = await addressesIn(this.store, dataset);
    return present.filter(({ key }) => this.damaged.has(`${dataset}/${key}`));
  }

  noteDamage(address: Address): void {
    this.damaged.set(`${address.dataset}/${address.key}`, address);
  }

  /** The entries that fit the schema. The others are noted as damaged. */
  async read<Value>(
    dataset: string,
    kind: RecordKind,
    keys: readonly string[],
    schema: z.ZodType<Value>,
    parts?: readonly string[],
  ) {
    const stored = await this.store.read(dataset, kind, keys, parts);
    const parsed = stored.map((entry) => schema.safeParse(entry));
    // A record that was damaged may have been replaced since.
    for (const [at, key] of keys.entries())
      if (!parts && parsed[at].success) this.damaged.delete(`${dataset}/${key}`);
    const failed = keys.filter((_, at) => !parsed[at].success);
    // An entry that was removed since its key was listed is gone, not damaged.
    const present = failed.length > 0 ? await this.store.keys(dataset, kind) : [];
    for (const key of failed) if (present.includes(key)) this.noteDamage({ dataset, shelf: kind, key });
    return parsed.flatMap((result) => (result.success ? [result.data] : []));
  }
}

const decisionChange = (dataset: string, key: string, parts?: Decision): Change => ({
  dataset,
  shelf: "decisions",
  key,
  parts,
});
