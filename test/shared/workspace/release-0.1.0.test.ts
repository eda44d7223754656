import "fake-indexeddb/auto";
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { FolderStore } from "../../../cli/folder-store.ts";
import { DexieStore } from "../../../renderer/store/dexie-store.ts";
import { Transaction } from "../../../shared/history/transaction.ts";
import { collectionsOf, runsOf } from "../../../shared/workspace/overview.ts";
import { tagsOf } from "../../../shared/workspace/tagging.ts";
import { shellWith } from "../../support/command.ts";
import { scratchFolder } from "../../support/folder.ts";
import { expressionRule, failuresIn } from "../../support/parcels.ts";
import { asDropped, newWindow, recordsIn } from "../../support/workbench.ts";

const SAMPLES = join(import.meta.dirname, "../../fixtures/release-0.1.0");
const bytesOf = (path) => readFileSync(join(SAMPLES, path));
const deliveryAt = (path) => asDropped(basename(path), bytesOf(path));
const EXPECTED = JSON.parse(bytesOf("expected.json"));

/** Later than the samples were made, whatever this machine's clock says. */
const clock = () => new Date("2040-01-01");

const acceptedIn = ({ findings }) =>
  findings
    .filter(({ status }) => status === "accepted")
    .map(({ kind, columns }) => `${kind} in ${columns}`)
    .sort();

const ruleFindingsIn = ({ findings }) => findings.flatMap(({ rule }) => rule ?? []).sort();

async function expectWhole({ workspace, open }, datasets) {
  expect(await workspace.history.datasets()).toEqual(Object.keys(datasets).sort());
  for (const [dataset, expected] of Object.entries(datasets)) {
    const runs = [];
    for (const { key, date, file, isSuperseded: replaced } of await runsOf(workspace, dataset)) {
      const { score, passed, verdict, findings } = (await open(dataset, key)).report;
      runs.push({ key, date, file, replaced, score, passed, verdict, findings });
    }
    expect(runs).toMatchObject(expected);
    const keys = runs.map(({ key }) => key);
    expect(await workspace.history.runs(dataset, keys, ["metrics", "memories", "plan"])).toHaveLength(
      keys.length,
    );
  }
  expect([...workspace.history.damaged.values()]).toEqual([]);
}

describe("the history folder of 0.1.0", () => {
  function copyTo(folder) {
    cpSync(join(SAMPLES, "history"), folder, { recursive: true });
    return folder;
  }

  test("opens whole, with the same scores and statuses", async () => {
    await expectWhole(
      newWindow({ store: new FolderStore(copyTo(scratchFolder())) }),
      EXPECTED.history.datasets,
    );
  });

  test("gives the same weighted score", async () => {
    const { at, json } = shellWith();
    expect(await json(["scores", "--history", copyTo(at("history"))])).toEqual(EXPECTED.history.scores);
  });

  test.each(EXPECTED.history.next)("has its acceptances in force for $file", async (next) => {
    const { at, json } = shellWith();
    const plan = next.plan ? ["--plan", join(SAMPLES, next.plan)] : [];
    const history = ["--history", copyTo(at("history")), "--dataset", next.dataset];
    expect(acceptedIn(await json(["check", join(SAMPLES, next.file), ...plan, ...history]))).toEqual(
      acceptedIn(next),
    );
  });
});

async function fromBackup() {
  const window = newWindow({ store: new Transaction(), clock });
  await window.execute({ type: "restoreBackup", backup: new Blob([bytesOf("backup.jsonl")]) });
  return window.another();
}

async function fromIndexedDb() {
  const { version, stores } = JSON.parse(bytesOf("indexeddb.json"));
  const name = crypto.randomUUID();
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const { name: storeName, keyPath, autoIncrement, records } of stores) {
      const store = request.result.createObjectStore(storeName, { keyPath, autoIncrement });
      for (const { key, value } of records) store.put(value, key);
    }
  };
  await new Promise((resolve) => request.addEventListener("success", resolve));
  request.result.close();
  return newWindow({ store: new DexieStore(name), clock });
}

describe.each([
  ["backup", fromBackup],
  ["IndexedDB", fromIndexedDb],
])("the %s of 0.1.0", (_, openSample) => {
  const dataset = "deliveries";
  const money = { library: "House rules", group: "Money" };

  test("opens whole, with the same scores, statuses and tags", async () => {
    const window = await openSample();
    const scores = (await collectionsOf(window.workspace)).map(({ name, score }) => [name, score]);
    expect(Object.fromEntries(scores)).toMatchObject(EXPECTED.window.collections);
    const weights = (await tagsOf(window.workspace)).map(({ name, weight }) => [name, weight]);
    expect(Object.fromEntries(weights)).toMatchObject({ finance: 4, draft: -2, packing: 8 });
    await expectWhole(window, EXPECTED.window.datasets);
  });

  test.each(EXPECTED.window.next)(
    "has its acceptances and rules in force for the next $dataset",
    async (next) => {
      const { drop, open } = await openSample();
      await drop(basename(next.file), bytesOf(next.file));
      const { report, summary } = await open(next.dataset);
      expect(summary.date).toBe(next.date);
      expect([acceptedIn(report), ruleFindingsIn(report)]).toEqual([acceptedIn(next), ruleFindingsIn(next)]);
    },
  );

  test("takes commands, and is exactly as it was once they are undone", async () => {
    const { store, execute, queue, open, workspace } = await openSample();
    const before = await recordsIn(store);
    const [january, february, march] = EXPECTED.window.datasets[dataset];
    const [decision] = await workspace.history.decisions(dataset);
    const commands = [
      { type: "annotate", dataset, decision: decision.id, note: "Still so" },
      {
        type: "decide",
        dataset,
        run: march.key,
        findings: [march.findings[0].id],
        status: "resolved",
        note: "Done",
      },
      { type: "withdraw", dataset, decisions: [decision.id] },
      {
        type: "copyRule",
        from: { dataset },
        id: "Known depot",
        to: money,
        columns: (await open(dataset)).report.columns,
      },
      { type: "deleteRule", owner: { dataset }, id: "Boxes go in pairs" },
      { type: "deleteTag", name: "finance" },
      { type: "moveRun", dataset, key: february.key, to: { dataset: "stock", date: "2026-02-01" } },
      { type: "deleteRun", dataset, key: january.key },
      { type: "renameDataset", dataset, name: "parcels" },
      { type: "deleteDataset", dataset: "stock (Prices)" },
    ];
    for (const command of commands) expect((await execute(command)).status, command.type).toBe("done");
    expect(await workspace.history.datasets()).toEqual(["parcels", "stock"]);
    while (queue.nextUndo) await queue.undo();
    expect(await recordsIn(store)).toEqual(before);
  });

  test("keeps a library's renamed rule applied, and its unticked rule left out", async () => {
    const { execute, checkAgain } = await openSample();
    const rule = { name: "Is above zero", type: "positive", columns: ["price"] };
    await execute({ type: "saveRule", owner: money, rule, replaces: "Is positive" });
    const names = Object.keys(
      failuresIn(await checkAgain(deliveryAt("inputs/deliveries_2026-03.csv"), dataset)),
    );
    expect(names.filter((name) => name.startsWith("Money")).sort()).toEqual([
      "Money: Is above zero",
      "Money: Is given",
    ]);
  });

  test.each([
    ["a rule of its own", { type: "saveRule", owner: { dataset }, rule: expressionRule("Few", "boxes < 9") }],
    ["a library's rule", { type: "deleteRule", owner: money, id: "Is given" }],
    [
      "a reference file",
      { type: "saveReference", dataset, name: "depots", file: new File(["code\nX\n"], "depots.csv") },
    ],
  ])("has its runs out of date once %s changes, and not for a pass mark", async (_, command) => {
    const { execute, open, checkAgain } = await openSample();
    await execute({ type: "changeSettings", dataset, settings: { passMark: 50 } });
    expect((await open(dataset)).isOutOfDate).toBe(false);
    await execute(command);
    expect((await open(dataset)).isOutOfDate).toBe(true);
    expect((await checkAgain(deliveryAt("inputs/deliveries_2026-03.csv"), dataset)).isOutOfDate).toBe(false);
  });

  test("gives a run its rows again from its file", async () => {
    const { checker, open } = await openSample();
    const { key, rows } = (await open("stock (Prices)")).summary;
    await checker.reopen(deliveryAt("inputs/stock_2026-02.xlsx"), "stock (Prices)", key);
    expect(await checker.ask(key, "count", [{ filters: [] }])).toBe(rows);
  });
});

test("the plan that 0.1.0 exported runs, and the same rules fail", async () => {
  const [next] = EXPECTED.window.next;
  const plan = join(SAMPLES, "plan/deliveries.plan.json");
  const report = await shellWith().json(["check", join(SAMPLES, next.file), "--plan", plan]);
  expect(report.rules.map(({ status }) => status)).not.toContain("error");
  expect(ruleFindingsIn(report)).toEqual(ruleFindingsIn(next));
});
