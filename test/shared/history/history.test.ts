import { describe, expect, test, vi } from "vitest";
import { backUp, readBackup } from "../../../shared/history/backup.ts";
import { History } from "../../../shared/history/history.ts";
import { Transaction } from "../../../shared/history/transaction.ts";
import { restore } from "../../../shared/workspace/restore.ts";
import { Workspace } from "../../../shared/workspace/workspace.ts";
import { checkFile, only, times } from "../../support/check.ts";
import { day, orders, series, steadyDays } from "../../support/deliveries.ts";
import { newHistory } from "../../support/history.ts";
import { recordsIn } from "../../support/workbench.ts";

const withNote = (number) => orders(number, 200, (order) => ({ ...order, note: "x" }));

test("a corrected file supersedes the run of its date, which is kept but feeds no baseline", async () => {
  const { history, peek } = await series([orders(0), withNote(1)]);
  const corrected = await peek(orders(1), { date: day(1), save: true });
  expect(corrected.report).toMatchObject({
    findings: [],
    previous: { isRevised: true, gone: [{ layer: "adaptive" }] },
  });
  expect(await history.runKeys("data")).toHaveLength(3);
  expect((await peek(orders(2))).report).toMatchObject({ findings: [], adaptive: { runs: 2 } });
});

test("a back-dated run is compared with earlier dates only, and does not become the latest", async () => {
  const { history, peek } = await series([orders(0), withNote(1), withNote(2)]);
  const { report } = await peek(orders(9), { date: `${day(0)}T12:00:00Z`, save: true });
  expect(report).toMatchObject({ findings: [], adaptive: { runs: 1 }, previous: { date: day(0) } });
  expect((await history.latest("data")).date).toBe(day(2));
});

test("datasets do not see each other's runs", async () => {
  const { peek } = await series(steadyDays());
  expect((await peek(withNote(9), { dataset: "other" })).report).toMatchObject({
    findings: [],
    adaptive: { runs: 0 },
  });
});

test("a damaged run is named and passed over, and the others still count", async () => {
  const { history, peek } = await series(steadyDays());
  const damaged = history.store.changes.at(-1);
  const summary = { ...damaged.parts.summary, rows: "many" };
  await history.store.write([{ ...damaged, parts: { ...damaged.parts, summary } }]);
  const { report, kinds } = await peek(orders(9, 100));
  expect([kinds, report.adaptive.runs, report.previous.date]).toEqual([["rowCount"], 5, day(4)]);
  expect([...history.damaged.values()]).toMatchObject([{ key: damaged.key }]);
});

test("a new run reads no more records from a long history than from a short one", async () => {
  const recordsRead = async (length) => {
    const history = newHistory();
    const { run } = await checkFile(orders(0), { plan: only() });
    for (const date of times(length, (at) => day(-1 - at)))
      await history.save({
        ...run,
        summary: { ...run.summary, date, key: `${date.replaceAll("-", "")}000000000-a` },
      });
    const read = vi.spyOn(history.store, "read");
    await checkFile(orders(1), { history, date: day(0) });
    return read.mock.calls.flatMap(([, , keys]) => keys).length;
  };
  expect(await recordsRead(1000)).toBe(await recordsRead(100));
});

test("a run keeps a few examples of a column, never all its rows", async () => {
  const file = orders(0, 200, (order, at) => ({ ...order, mail: `person${at}@example.com` }));
  const { run } = await checkFile(file, { history: newHistory() });
  expect(JSON.stringify(run).match(/person\d+/g)?.length ?? 0).toBeLessThan(30);
});

test("a run with many empty lines below its table is kept small, and read back whole", async () => {
  const { history, runs } = await series([`Orders\n\n${orders(0)}${",,\n".repeat(20_000)}`]);
  const [kept] = await history.runs("data", await history.runKeys("data"), ["detail"]);
  expect(kept.detail.source.skipped).toEqual(runs[0].report.source.skipped);
  expect((await backUp(history.store)).size).toBeLessThan(10_000);
});

describe("a backup", () => {
  async function backedUp() {
    const { history, runs, decide } = await series([orders(0), withNote(1)]);
    await decide(runs[1].findings[0], "accepted", { note: "Agreed with sales" });
    return { store: history.store, text: await (await backUp(history.store)).text() };
  }

  /** Gives the number of records that it wrote. */
  async function restoreInto(store, text) {
    const transaction = new Transaction(store);
    await restore(new Workspace(transaction), await readBackup(new Blob([text])), new Date());
    await store.write(transaction.changes);
    return transaction.changes.length;
  }

  test("restores every run and decision, and adds nothing the second time", async () => {
    const { store, text } = await backedUp();
    const restored = new Transaction();
    expect(await restoreInto(restored, text)).toBe(3);
    expect(await recordsIn(restored)).toEqual(await recordsIn(store));
    expect(await restoreInto(restored, text)).toBe(0);
  });

  test.each([
    ["is cut short", (text) => text.slice(0, -20), /2 of its 3 records/],
    ["is newer", (text) => text.replace('"version":1', '"version":2'), /newer version/],
    ["is something else", () => "id,name\n", /not an Assay backup/],
    ["has a key that is a path", (text) => text.replace('"key":"', '"key":"../'), /damaged/],
  ])("restores nothing if it %s", async (_, spoil, cause) => {
    const restored = new Transaction();
    await expect(restoreInto(restored, spoil((await backedUp()).text))).rejects.toThrow(cause);
    expect(await new History(restored).datasets()).toEqual([]);
  });
});
