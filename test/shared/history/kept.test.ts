import { expect, test } from "vitest";
import { narrowed } from "../../../shared/export/exporter.ts";
import type { History } from "../../../shared/history/history.ts";
import { csv, only } from "../../support/check.ts";
import { day, series } from "../../support/deliveries.ts";

const KEEPING = only({ key: ["id"], keepLatest: true });
const members = (name: string) => csv("id,name", "1,Ada", [2, name]);
const FILES = ["Bo", "Cy", "Di"].map(members);
const keptIn = (history: History) => history.store.keys("data", "files");

test("no file is kept unless the plan asks", async () => {
  const { history, runs } = await series(FILES, only());
  expect(await keptIn(history)).toEqual([]);
  expect(runs[2].report.changes).toBeUndefined();
});

test("the files of the latest two dates are kept, so that a resend is compared with the date before", async () => {
  const { history, runs, next } = await series(FILES, KEEPING);
  const keys = runs.map(({ run }) => run.summary.key);
  expect(runs.map(({ report }) => report.changes?.rows.changed)).toEqual([undefined, 1, 1]);
  expect(await keptIn(history)).toEqual(keys.slice(1));

  const resent = await next(members("Cy"), { date: day(2) });
  expect(resent.report.changes?.rows).toMatchObject({ same: 2, changed: 0 });
  expect(await keptIn(history)).toEqual([keys[1], resent.run.summary.key]);
});

test("a kept file goes with its run, and the next check says so", async () => {
  const { history, runs, peek } = await series(FILES, KEEPING);
  await history.removeRun("data", runs[2].run.summary.key);
  await history.removeRun("data", runs[1].run.summary.key);
  expect(await keptIn(history)).toEqual([]);
  expect((await peek(FILES[0])).report).toMatchObject({
    passed: true,
    notCompared: expect.stringContaining("not kept"),
  });
});

test("kept files go when the plan no longer asks", async () => {
  const { history, next } = await series(FILES, KEEPING);
  await next(FILES[0], { plan: only() });
  expect(await keptIn(history)).toEqual([]);
});

test("a share-safe report counts the changes, and has nothing of the kept file", async () => {
  const { runs } = await series(
    [csv("id,name,zqj", "1,Zqja,4", "2,Zqjb,5", "3,Zqjc,6"), members("Bo")],
    KEEPING,
  );
  const { report } = narrowed({ report: runs[1].report, hidesValues: true });
  expect(report.changes?.rows).toMatchObject({ changed: 2, removed: 1 });
  expect(JSON.stringify(report)).not.toMatch(/zqj/i);
});
