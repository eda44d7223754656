import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Cancelled } from "../../../shared/basics/progress.ts";
import { TIME_LIMIT } from "../../../shared/engine/connection.ts";
import { QUERY_RESULT } from "../../../shared/workbench/checker.ts";
import { storedDelivery } from "../../../shared/workspace/deliveries.ts";
import { csv, times } from "../../support/check.ts";
import { workbook } from "../../support/formats.ts";
import { ENDLESS, withStoppableEngine } from "../../support/isolated.ts";
import { depotsFile, dropParcels, expressionRule, parcels } from "../../support/parcels.ts";
import { asDropped, newWindow, recordsIn } from "../../support/workbench.ts";

const dataset = "parcels";
const PLACING = { dataset, date: "2026-01-01" };
const ALL_ROWS = { filters: [] };

const resultIn = async (checker) =>
  JSON.parse(await (await checker.saveRows(QUERY_RESULT, ALL_ROWS, "result.json")).content.text()).rows;

test("a check tells of the rows, then the profile, then each layer's findings and the rules', and writes nothing", async () => {
  const { checker, store } = newWindow();
  const [events, counts] = [[], []];
  checker.listen((event) => {
    if (event.type !== "step") events.push(event);
    if (event.type === "read") counts.push(checker.ask(event.dropped, "count", [ALL_ROWS]));
  });
  const plan = { rules: [expressionRule("Light", "weight < 9")] };
  const { summary } = await checker.check(asDropped("p.csv", parcels(1, "heavy", "9000")), {
    ...PLACING,
    plan,
  });

  expect(events.map(({ type }) => type).join()).toMatch(/^read,profiled(,findings){3,}$/);
  expect(await Promise.all(counts)).toEqual([60]);
  const told = events.flatMap(({ findings = [] }) => findings);
  expect(told.map(({ id }) => id)).toEqual(summary.findings.map(({ id }) => id));
  expect(told.map(({ kind }) => kind)).toEqual(["invalid", "numeric", "satisfiesExpression"]);
  expect(await recordsIn(store)).toEqual({});
});

describe("cancelling", () => {
  test("ends a check, and the next one does not read the file again", async () => {
    const { checker } = newWindow();
    const [dropped, types] = [asDropped("p.csv", parcels(1)), []];
    checker.listen(({ type }) => type === "profiled" && checker.cancel());
    await expect(checker.check(dropped, PLACING)).rejects.toBeInstanceOf(Cancelled);
    checker.listen(({ type }) => types.push(type));
    expect((await checker.check(dropped, PLACING)).summary.rows).toBe(60);
    expect(types).not.toContain("read");
  });

  test("ends a check that has only just been asked for", async () => {
    const { checker } = newWindow();
    const checking = checker.check(asDropped("p.csv", parcels(1)), PLACING);
    checker.cancel();
    await expect(checking).rejects.toBeInstanceOf(Cancelled);
  });

  test("ends a check though other work has begun since", async () => {
    const { checker } = newWindow();
    let other: Promise<unknown>;
    checker.listen(({ type }) => {
      if (type !== "profiled") return;
      other = checker.describeReference(dataset, { name: "gone", file: "gone.csv" }).catch(() => {});
      checker.cancel();
    });
    await expect(checker.check(asDropped("p.csv", parcels(1)), PLACING)).rejects.toBeInstanceOf(Cancelled);
    await other;
  });
});

describe("a stored run whose file is opened again", () => {
  const cellsOf = async ({ checker, open }, name, key) =>
    (await checker.export(key, "cells.csv", { report: (await open(name, key)).report })).text();

  test("exports its rows, though a finding of an earlier run has been accepted since", async () => {
    const window = newWindow();
    const january = await dropParcels(window, dataset, 1, "heavy");
    const february = await dropParcels(window, dataset, 2, "heavy", "lots");
    const findings = [january.report.findings[0].id];
    await window.execute({ type: "decide", dataset, run: january.key, findings, status: "accepted" });
    const march = await dropParcels(window, dataset, 3, "heavy", "lots");

    for (const { dropped, key } of [february, march]) {
      expect(await window.checker.reopen(dropped, dataset, key)).toBe(true);
      expect(await cellsOf(window, dataset, key)).toContain("lots");
    }
  });

  test("is read as it was checked, whatever has been set since", async () => {
    const window = newWindow();
    const { dropped, key } = await dropParcels(window, dataset, 1, "heavy");
    await window.execute({ type: "changeColumn", dataset, column: "weight", change: { type: "text" } });
    await window.execute({ type: "changeReading", dataset, change: { headerRow: 0 } });
    const { checker } = window.another();
    expect(await checker.reopen(dropped, dataset, key)).toBe(true);
    expect(await checker.ask(key, "count", [ALL_ROWS])).toBe(60);
  });

  test("exports its rows after its dataset was renamed", async () => {
    const window = newWindow();
    const { dropped, key } = await dropParcels(window, dataset, 1, "heavy");
    await window.execute({ type: "renameDataset", dataset, name: "packets" });
    const restarted = window.another();
    expect(await restarted.checker.reopen(dropped, "packets", key)).toBe(true);
    expect(await cellsOf(restarted, "packets", key)).toContain("heavy");
  });

  test("refuses a file with other data", async () => {
    const window = newWindow();
    const { key } = await dropParcels(window, dataset, 1);
    await expect(window.checker.reopen(asDropped("p.csv", parcels(2)), dataset, key)).rejects.toThrow(
      "does not hold the data of this run",
    );
  });
});

describe("the dataset of a workbook's second sheet", () => {
  const bookOf = (month) =>
    workbook({
      Counts: [["item", "units"], ...times(5, (at) => [`item ${at}`, month + at])],
      Prices: [["article", "price"], ...times(8, (at) => [`article ${at}`, month + at + 0.5])],
    });

  async function withPrices() {
    const window = newWindow();
    const addMonth = async (month) => {
      const counts = await window.drop(`stock_2026-0${month}.xlsx`, bookOf(month));
      const { tables } = await storedDelivery(window.workspace, "stock", counts.summary.date);
      const { dataset, key } = tables[1].summary;
      return { counts, prices: { dataset, key } };
    };
    return { ...window, addMonth, ...(await addMonth(1)) };
  }

  test("reads that sheet under a new name, and gets it from later workbooks", async () => {
    const { execute, checkAgain, counts, prices, addMonth, workspace } = await withPrices();
    await execute({ type: "renameDataset", dataset: prices.dataset, name: "tariff" });
    expect((await checkAgain(counts.dropped, "tariff")).summary).toMatchObject({ key: prices.key, rows: 8 });
    expect((await addMonth(2)).prices.dataset).toBe("tariff");
    expect(await workspace.history.datasets()).toEqual(["stock", "tariff"]);
  });

  test.each(["tariff", "stock"])(
    "has its run moved to %s with that sheet, and no run deleted",
    async (target) => {
      const { execute, checkAgain, counts, prices, open } = await withPrices();
      const { run: key } = await execute({
        type: "moveRun",
        ...prices,
        to: { dataset: target, date: "2026-01-01" },
      });
      expect((await checkAgain(counts.dropped, target, key)).summary.rows).toBe(8);
      expect((await open("stock", counts.key)).summary).toMatchObject({ key: counts.key, rows: 5 });
    },
  );
});

test("a file that is dropped twice is one run, with its decisions", async () => {
  const window = newWindow();
  const { key, report } = await dropParcels(window, dataset, 1, "heavy");
  await window.execute({
    type: "decide",
    dataset,
    run: key,
    findings: [report.findings[0].id],
    status: "resolved",
  });
  expect(await dropParcels(window, dataset, 1, "heavy")).toMatchObject({
    key,
    report: { findings: [{ status: "resolved" }] },
  });
});

describe("a query in the window", () => {
  test("reads the run's table by either name and the reference tables, at the run's date", async () => {
    const window = newWindow();
    const { dropped, key } = await dropParcels(window, dataset, 1);
    await window.execute({ type: "saveReference", dataset, file: depotsFile("North") });
    const source =
      "SELECT count(*), today() FROM data JOIN parcels USING (id) JOIN Depots ON data.depot = code";
    await window.checker.query(dropped, dataset, key, source);
    expect(await resultIn(window.checker)).toEqual([["20", "2026-01-31"]]);
  });

  test.each([
    ["the time limit", () => vi.advanceTimersByTime(1000 * TIME_LIMIT.seconds), "took over 30 seconds"],
    ["Cancel", (checker) => checker.cancel(), Cancelled],
  ])("that never ends is stopped by %s, and the table stays open", (_, stop, reason) =>
    withStoppableEngine("wasm", async (engine, running) => {
      const window = newWindow({ engine });
      const { dropped, key } = await dropParcels(window, dataset, 1);
      const query = (source) => window.checker.query(dropped, dataset, key, source);
      await query("SELECT max(id) FROM data");

      vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
      onTestFinished(() => vi.useRealTimers());
      const endless = query(ENDLESS);
      await running;
      stop(window.checker);
      await expect(endless).rejects.toThrow(reason);

      expect(await window.checker.ask(key, "count", [ALL_ROWS])).toBe(60);
      await query("SELECT max(id) FROM data");
      expect(await resultIn(window.checker)).toEqual([["1059"]]);
    }),
  );
});

test("a run with a rule on changes is not checked again while the file before is closed", async () => {
  const window = newWindow();
  const content = (town) => csv("id,town", ...times(20, (at) => [`A-${at}`, at === 3 ? town : "Oslo"]));
  const plan = { key: ["id"], rules: [{ name: "Towns stay", type: "neverChanges", columns: ["town"] }] };
  await window.drop("sites_2026-01.csv", content("Oslo"), plan);
  window.keepFilesAtHand();
  const { dropped, dataset, key, report } = await window.drop("sites_2026-02.csv", content("Lima"));
  expect(report.rules).toMatchObject([{ status: "failed", failed: 1 }]);
  await expect(window.another().checkAgain(dropped, dataset, key)).rejects.toThrow(
    "“sites_2026-01.csv”, is not open",
  );
});
