import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FolderStore } from "../../../cli/folder-store.ts";
import { releasedDatasetOf } from "../../../shared/history/released-name.ts";
import { seriesOf } from "../../../shared/history/series.ts";
import { Intake } from "../../../shared/workbench/intake.ts";
import { checkFile, csv, fileOf, only, times } from "../../support/check.ts";
import { shellWith } from "../../support/command.ts";
import { newHistory } from "../../support/history.ts";
import { parcels } from "../../support/parcels.ts";
import { asDropped, newWindow, recordsIn } from "../../support/workbench.ts";

const SAMPLES = join(import.meta.dirname, "../../fixtures/release-0.1.0");
const inputAt = (name: string) => join(SAMPLES, "inputs", name);

function withSampleHistory() {
  const shell = shellWith();
  cpSync(join(SAMPLES, "history"), shell.at("history"), { recursive: true });
  return { ...shell, ...newWindow({ store: new FolderStore(shell.at("history")) }) };
}

async function filesIn(history, dataset: string) {
  const runs = await history.runs(dataset, await history.runKeys(dataset), ["summary"]);
  return runs.map(({ summary }) => summary.file);
}

/** Stores a run as version 0.1 did: without an edition, and by default under its name for it and the clock's date. */
async function addReleased(history, name: string, content: string, options = {}) {
  const placing = { dataset: releasedDatasetOf(name), date: new Date().toISOString() };
  const checked = await checkFile(fileOf(content, name), { history, save: false, ...placing, ...options });
  await history.save({ ...checked.run, metrics: { ...checked.run.metrics, edition: undefined } });
  return checked;
}

describe.each([
  ["on the command line", ({ json }, name) => json(["check", inputAt(name), "--history", "history"])],
  ["in the window", async ({ drop }, name) => (await drop(name, readFileSync(inputAt(name)))).report],
])("%s, the released sample", (_, check) => {
  test("goes on as the same series", async () => {
    const sample = withSampleHistory();
    const report = await check(sample, "orders_2026-06.csv");
    expect(report).toMatchObject({ dataset: "orders", previous: { date: "2026-05-01" } });
    expect(report.findings.filter(({ layer }) => layer === "adaptive")).toEqual([]);
  });

  test("gives each of two mixed stores its own runs and decisions, and loses nothing", async () => {
    const sample = withSampleHistory();
    const { history } = sample.workspace;
    const before = await recordsIn(sample.store);
    for (const [dataset, accepted] of [
      ["store_12", 1],
      ["store_13", 0],
    ]) {
      const report = await check(sample, `${dataset}_2026-03.csv`);
      expect(report).toMatchObject({ dataset, previous: { date: "2026-02-01" } });
      expect(report.findings.filter(({ status }) => status === "accepted")).toHaveLength(accepted);
      expect(await history.decisions(dataset)).toHaveLength(accepted);
      expect(await filesIn(history, dataset)).toEqual(times(3, (at) => `${dataset}_2026-0${at + 1}.csv`));
    }
    expect(await recordsIn(sample.store)).toMatchObject(before);
  });
});

test("--no-save compares with a store's earlier runs, and writes nothing", async () => {
  const { json, store } = withSampleHistory();
  const before = await recordsIn(store);
  const report = await json(["check", inputAt("store_12_2026-03.csv"), "--history", "history", "--no-save"]);
  expect(report.previous.date).toBe("2026-02-01");
  expect(await recordsIn(store)).toEqual(before);
});

describe("the runs of version 0.1", () => {
  test.each([
    ["sales", "sales_January_2026.csv", "sales_February_2026.csv", "sales_March_2026.csv"],
    ["sales_eu", "sales_January_2026_eu.csv", "sales_February_2026_eu.csv", "sales_March_2026_eu.csv"],
    ["sales", "sales_2023.csv", "sales_2024.csv", "sales_2025.csv"],
    ["sales eu", "sales 2023 eu.csv", "sales 2024 eu.csv", "sales 2025 eu.csv"],
    ["shop", "shop 7 2023.csv", "shop 7 2024.csv", "shop 7 2025.csv"],
  ])("go on as %s in the order of their names: %s", async (dataset, ...names) => {
    const { workspace, drop } = newWindow();
    for (const at of [1, 0]) await addReleased(workspace.history, names[at], parcels(at));
    const { report } = await drop(names[2], parcels(2));
    expect(report).toMatchObject({ dataset, adaptive: { runs: 2 } });
    expect(await filesIn(workspace.history, dataset)).toEqual(names);
  });

  test("stay in a dataset that the user named", async () => {
    const history = newHistory();
    await addReleased(history, "sales_2026-01.csv", parcels(1), { dataset: "sales north" });
    expect(await seriesOf(history, "sales_2026-02.csv")).toEqual({ dataset: "sales", changes: [] });
  });

  test.each([[["shop", "shop (Prices)"]], [["shop (Prices)"]]])(
    "of the sheets %j stay apart",
    async (datasets) => {
      const history = newHistory();
      for (const dataset of datasets)
        await addReleased(history, "shop_7_2026-01.csv", parcels(1), { dataset, date: "2026-01-01" });
      expect(await seriesOf(history, "shop_7_2026-02.csv")).toEqual({ dataset: "shop", changes: [] });
    },
  );

  test.each([
    [
      "a null token",
      (at) => (at % 5 === 0 ? "NA" : at % 9),
      { read: { nulls: [] } },
      { read: { nulls: ["NA"] } },
    ],
    ["dates that were text", (at) => `${1 + (at % 28)} März 2026`, { columns: { b: { type: "text" } } }, {}],
  ])("raise no alarm for %s", async (_, cell, then, now) => {
    const history = newHistory();
    const month = (number) => csv("id,b", ...times(100, (at) => [1000 * number + at, cell(at)]));
    for (const at of [1, 2, 3, 4, 5])
      await addReleased(history, "data.csv", month(at), {
        date: `2026-0${at}-01`,
        plan: only({ adaptive: true, ...then }),
      });
    for (const at of [6, 7]) {
      const plan = only({ adaptive: true, ...now });
      const { findings } = await checkFile(month(at), { history, date: `2026-0${at}-01`, plan });
      expect(findings.filter(({ layer }) => layer === "adaptive")).toEqual([]);
    }
  });
});

describe("a later file", () => {
  const table = (rows: number) =>
    csv("id,weight", ...times(rows, (at) => [at, at === 99 ? "heavy" : at % 9]));

  test.each([
    [10, false],
    [11, true],
  ])("with %i of 200 rows, while the bands are being learnt, passes: %s", async (rows, passed) => {
    const history = newHistory();
    await checkFile(table(200), { history, date: "2026-01-01" });
    expect((await checkFile(table(rows), { history, date: "2026-02-01" })).report.passed).toBe(passed);
  });

  test.each([
    ["a good value", table(200).replace("heavy", "1"), 1],
    ["no rows", table(0), 0],
    ["few rows", table(20), 0],
    ["no such column", csv("id", ...times(200, (at) => [at])), 0],
  ])("that corrects a bad value by having %s mends as much as it should", async (_, content, mended) => {
    const options = { history: newHistory(), plan: only({ values: true }) };
    await checkFile(table(200), options);
    expect((await checkFile(content, options)).report.previous.gone).toHaveLength(mended);
  });

  test.each([
    ["parcels_2026-01_v2.csv", 2, []],
    ["parcels_2026-01 (1).csv", 2, []],
    ["parcels_2026-01-01.csv", 1, []],
    ["parcels_2026-01-01.csv", 2, [{ kind: "sameDate", earlier: "parcels_2026-01.csv" }]],
  ])("%s of the same date, with the data of month %i, asks %j", async (name, month, expected) => {
    const window = newWindow();
    await window.drop("parcels_2026-01.csv", parcels(1));
    const asked = [];
    const askDataset = async ({ doubt, apart }) => asked.push(doubt) && apart;
    const intake = new Intake({ ...window, now: () => new Date(), askDataset });
    const { run } = await intake.admit(asDropped(name, parcels(month)));
    expect(asked).toMatchObject(expected);
    expect(run.summary.dataset === "parcels").toBe(asked.length === 0);
  });
});
