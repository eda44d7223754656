import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../../shared/basics/errors.ts";
import { idOf } from "../../../shared/basics/id.ts";
import { freeName } from "../../../shared/basics/names.ts";
import { runKey } from "../../../shared/history/keys.ts";
import { Transaction } from "../../../shared/history/transaction.ts";
import { CommandQueue } from "../../../shared/workspace/command-queue.ts";
import { Workspace } from "../../../shared/workspace/workspace.ts";
import { checkFile, csv, only, times } from "../../support/check.ts";
import { newLock, recordsIn } from "../../support/workbench.ts";

// Two windows send random commands to one workspace, which must always hold what a few plain objects hold.

interface Dataset {
  /** Files, by the key of their run. */
  runs: Record<string, string>;
  /** By their notes, which all differ. */
  decisions: Record<string, { run: string; always: boolean }>;
  /** Expressions, by the id of their rule. */
  rules: Record<string, string>;
  tags: string[];
  passMark?: number;
}

interface Model {
  datasets: Record<string, Dataset>;
  tags: Record<string, number>;
}

const NAMES = ["orders", "returns", "stock"];
const DATES = ["2026-01-01", "2026-02-01", "2026-03-01"];
const TAGS = ["key", "draft"];

const { run: TEMPLATE } = await checkFile(
  csv("n,kind", ...times(40, (at) => [at === 5 ? "five" : at, "a"])),
  {
    plan: only({ values: true }),
  },
);
const [FINDING] = TEMPLATE.summary.findings;

const emptyDataset = (): Dataset => ({ runs: {}, decisions: {}, rules: {}, tags: [], passMark: undefined });
const nth = <Item>(items: readonly Item[], at: number): Item => items[at % items.length];

/** An exemption outlasts its run. */
function removeRun(model: Model, name: string, key: string): void {
  const { runs, decisions } = model.datasets[name];
  delete runs[key];
  for (const [note, { run, always }] of Object.entries(decisions))
    if (run === key && !always) delete decisions[note];
  if (Object.keys(runs).length === 0) delete model.datasets[name];
}

/**
 * Each makes a command from what its window sees, which may be stale when its turn comes. `can` says whether it must
 * succeed then, `asks` whether it must ask first, and `apply` does it to the model.
 */
const ACTIONS = {
  addRun({ dataset, date, label }) {
    const key = runKey(date, new Date(0));
    const summary = { ...TEMPLATE.summary, dataset, date, key, file: label };
    return {
      command: { run: { ...TEMPLATE, summary: { ...summary, findings: [{ ...FINDING, marks: [label] }] } } },
      apply({ datasets }) {
        datasets[dataset] ??= emptyDataset();
        datasets[dataset].runs[key] = label;
      },
    };
  },
  deleteRun: ({ dataset, key }) => ({
    command: { dataset, key },
    can: ({ datasets }) => datasets[dataset]?.runs[key],
    asks: () => true,
    apply: (model) => removeRun(model, dataset, key),
  }),
  moveRun: ({ dataset, key, other, date }) => ({
    command: { dataset, key, to: { dataset: other, date } },
    can: ({ datasets }) => datasets[dataset]?.runs[key],
    asks: ({ datasets }) =>
      other !== dataset && datasets[other] && Object.keys(datasets[dataset].runs).length === 1,
    apply(model, { run: newKey }) {
      if (newKey === key) return;
      const from = model.datasets[dataset];
      const isLast = other !== dataset && Object.keys(from.runs).length === 1;
      model.datasets[other] ??= { ...structuredClone(from), runs: {}, decisions: {} };
      const to = model.datasets[other];
      to.runs[newKey] = from.runs[key];
      for (const [note, decision] of Object.entries(from.decisions)) {
        if (decision.run === key) to.decisions[note] = { ...decision, run: newKey };
        else if (isLast) to.decisions[note] = decision;
      }
      if (isLast) {
        to.tags = [...new Set([...to.tags, ...from.tags])];
        for (const [id, expression] of Object.entries(from.rules)) {
          if (!Object.values(to.rules).includes(expression))
            to.rules[freeName(id, (candidate) => candidate in to.rules)] = expression;
        }
      }
      removeRun(model, dataset, key);
    },
  }),
  renameDataset: ({ dataset, other }) => ({
    command: { dataset, name: other },
    can: ({ datasets }) => datasets[dataset] && (other === dataset || !datasets[other]),
    apply({ datasets }) {
      const renamed = datasets[dataset];
      delete datasets[dataset];
      datasets[other] = renamed;
    },
  }),
  deleteDataset: ({ dataset }) => ({
    command: { dataset },
    can: ({ datasets }) => datasets[dataset],
    asks: () => true,
    apply: ({ datasets }) => delete datasets[dataset],
  }),
  decide: ({ dataset, key, label, choice, always = choice % 2 === 0 }) => ({
    command: { dataset, run: key, findings: [FINDING.id], status: "accepted", note: label, always },
    can: ({ datasets }) => datasets[dataset]?.runs[key],
    apply({
      datasets: {
        [dataset]: { decisions },
      },
    }) {
      for (const [note, { run }] of Object.entries(decisions)) if (run === key) delete decisions[note];
      decisions[label] = { run: key, always };
    },
  }),
  saveRule: ({ dataset, label, ruleId, choice, replaces = choice % 2 === 0 ? ruleId : undefined }) => ({
    command: {
      owner: { dataset },
      rule: { name: label, type: "satisfiesExpression", expression: `kind <> '${label}'` },
      replaces,
    },
    can: ({ datasets }) => datasets[dataset],
    apply({
      datasets: {
        [dataset]: { rules },
      },
    }) {
      rules[replaces in rules ? replaces : label] = `kind <> '${label}'`;
    },
  }),
  deleteRule: ({ dataset, ruleId }) => ({
    command: { owner: { dataset }, id: ruleId },
    can: ({ datasets }) => datasets[dataset]?.rules[ruleId],
    apply: ({ datasets }) => delete datasets[dataset].rules[ruleId],
  }),
  changeSettings({ dataset, tag, choice }) {
    const settings = nth([{ tags: [tag] }, { tags: TAGS }, { passMark: choice }, { passMark: 101 }], choice);
    return {
      command: { dataset, settings },
      can: ({ datasets }) => datasets[dataset] && settings.passMark !== 101,
      apply: ({ datasets }) => Object.assign(datasets[dataset], structuredClone(settings)),
    };
  },
  saveTag: ({ tag, choice }) => ({
    command: { name: tag, change: { weight: choice % 5 } },
    apply: ({ tags }) => Object.assign(tags, { [tag]: choice % 5 }),
  }),
  deleteTag: ({ tag }) => ({
    command: { name: tag },
    asks: ({ datasets }) => Object.values(datasets).some(({ tags }) => tags.includes(tag)),
    apply({ datasets, tags }) {
      delete tags[tag];
      for (const dataset of Object.values(datasets))
        dataset.tags = dataset.tags.filter((name) => name !== tag);
    },
  }),
};

async function modelOf(workspace: Workspace): Promise<Model> {
  const { history } = workspace;
  const datasets = {};
  for (const name of await history.datasets()) {
    const runs = await history.runs(name, await history.runKeys(name), ["summary"]);
    const { rules = [], tags = [], passMark } = await workspace.writtenPlan(name);
    const decisions = await history.decisions(name);
    datasets[name] = {
      runs: Object.fromEntries(runs.map(({ summary }) => [summary.key, summary.file])),
      decisions: Object.fromEntries(
        decisions.map(({ note, run, always = false }) => [note, { run, always }]),
      ),
      rules: Object.fromEntries(rules.map((rule) => [idOf(rule), rule.expression])),
      tags,
      passMark,
    };
  }
  const tags = await workspace.tags.all();
  return { datasets, tags: Object.fromEntries(tags.map(({ name, weight }) => [name, weight])) };
}

/** What `present` is without one step. Nothing that the step changed may have changed since. */
function without(present: object, before: object, after: object): object {
  const result = { ...present };
  for (const key of Object.keys({ ...before, ...after })) {
    if (isDeepStrictEqual(before[key], after[key])) continue;
    expect(present[key], `${key}, which has changed since`).toEqual(after[key]);
    if (key in before) result[key] = before[key];
    else delete result[key];
  }
  return result;
}

const seen = new Set<string>();

class Simulation {
  readonly store = new Transaction();
  /** The model, with the records that the store held after the last turn. */
  state = { datasets: {}, tags: {}, records: {} };
  /** The store's records at the end of each turn that the model has yet to follow. */
  readonly turns: object[] = [];
  readonly lock = newLock();
  readonly windows = times(2, () => ({
    queue: new CommandQueue(this.store, (work) =>
      this.lock(() => work().finally(async () => this.turns.push(await recordsIn(this.store)))),
    ),
    undo: [],
    redo: [],
  }));
  labels = 0;

  /** Sends all the requests at once. Those that ask a question are then sent again, unless the user says no. */
  async send(requests): Promise<void> {
    const results = await Promise.allSettled(
      requests.map(({ window: { queue }, type, command, agreed }) =>
        command ? queue.execute({ type, ...command }, agreed) : queue[type](),
      ),
    );
    const again = [];
    for (const [at, request] of requests.entries()) {
      const { value, reason } = results[at];
      if (reason && !(reason instanceof UserError)) throw reason;
      const records = this.turns.shift();
      if (reason || value?.status !== "done") {
        if (request.command || !value) expect(records).toEqual(this.state.records);
      }
      if (request.command) this.followCommand(request, value, records);
      else this.followReversal(request, value, reason, records);
      seen.add(`${request.type} ${reason ? "refused" : (value?.status ?? (value && "done"))}`);
      if (value?.confirmation && request.agrees) again.push({ ...request, agreed: value.confirmation });
    }
    const { datasets, tags } = this.state;
    expect(await modelOf(new Workspace(this.store))).toEqual({ datasets, tags });
    if (again.length > 0) await this.send(again);
  }

  followCommand({ window, can = () => true, asks, apply, agreed }, outcome, records): void {
    const before = this.state;
    expect(outcome !== undefined, "whether it went through").toBe(Boolean(can(before)));
    if (!outcome || outcome.status === "unconfirmed") return;
    if (asks?.(before)) expect(agreed).toBeDefined();
    this.state = { ...structuredClone(before), records };
    apply(this.state, outcome);
    if (outcome.status === "unchanged") return;
    window.undo.push({ title: outcome.title, before, after: this.state });
    window.redo.length = 0;
  }

  followReversal({ window, type }, reversed, refusal, records) {
    const [present, step] = [this.state, window[type].at(-1)];
    if (!step) return expect([reversed, refusal]).toEqual([undefined, undefined]);
    if (refusal) return expect(present.records, "a refusal needs a reason").not.toEqual(step.after.records);
    window[type].pop();
    expect(reversed.title).toBe(step.title);
    this.state = Object.fromEntries(
      Object.keys(present).map((part) => [part, without(present[part], step.before[part], step.after[part])]),
    );
    expect(records).toEqual(this.state.records);
    window[type === "undo" ? "redo" : "undo"].push({ title: step.title, before: present, after: this.state });
  }

  requestOf({ window, type, choices: [first, second, choice], agrees }) {
    const { datasets } = this.state;
    const dataset = nth(
      type === "addRun" ? NAMES : [...Object.keys(datasets), ...Object.keys(datasets), ...NAMES],
      first,
    );
    const { runs, rules } = datasets[dataset] ?? emptyDataset();
    const action = ACTIONS[type]?.({
      ...{ dataset, choice, other: nth(NAMES, second), date: nth(DATES, choice), tag: nth(TAGS, second) },
      key: nth(Object.keys(runs), second) ?? "gone",
      ruleId: nth(Object.keys(rules), second) ?? "gone",
      label: `label${++this.labels}`,
    });
    return { window: this.windows[window], type, agrees, ...action };
  }
}

const MORE_OFTEN = ["addRun", "addRun", "saveRule", "decide", "moveRun", "undo", "undo", "undo"];
const wishes = fc.record({
  window: fc.nat(1),
  type: fc.constantFrom(...Object.keys(ACTIONS), "undo", "redo", "redo", ...MORE_OFTEN),
  choices: fc.tuple(fc.nat(59), fc.nat(59), fc.nat(59)),
  agrees: fc.constantFrom(true, true, true, false),
});
const bursts = fc.array(wishes, { minLength: 1, maxLength: 3 }).map((burst) => ({
  check: () => true,
  run: (_, simulation: Simulation) => simulation.send(burst.map((wish) => simulation.requestOf(wish))),
  toString: () => JSON.stringify(burst),
}));

test("nothing vanishes or comes back unless a command or an undo says so, whatever two windows do", async () => {
  await fc.assert(
    fc.asyncProperty(fc.commands([bursts], { maxCommands: 50, size: "max" }), (commands) =>
      fc.asyncModelRun(() => ({ model: {}, real: new Simulation() }), commands),
    ),
    { seed: 1, numRuns: 100 },
  );
  const succeeded = [...Object.keys(ACTIONS), "undo", "redo"].map((type) => `${type} done`);
  expect([...seen]).toEqual(
    expect.arrayContaining([...succeeded, "undo refused", "redo refused", "moveRun unconfirmed"]),
  );
});
