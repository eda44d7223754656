import { once } from "node:events";
import { readFileSync, truncateSync, utimesSync, watch, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { historyIn } from "../../cli/history.ts";
import { only, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { day, orders, seeded, series } from "../support/deliveries.ts";
import { contentsOf } from "../support/folder.ts";

const withWord = (number, word) =>
  orders(number, 200, (order, at) => (at ? order : { ...order, price: word }));
const CHECK = "check data.csv --history h";

/** A history `h` of the given files, and the next file beside it as `data.csv`. */
async function shellAfter(earlier, next = orders(9), files = {}) {
  const shell = shellWith({ "data.csv": next, ...files });
  const { runs, decide } = await series(earlier, only({ values: true }), historyIn(shell.at("h")));
  const kept = () => contentsOf(shell.at("h"));
  const runFile = (at) =>
    join(
      shell.at("h"),
      Object.keys(kept()).find((path) => path.includes(runs[at].run.summary.key)),
    );
  return { ...shell, runs, decide, kept, runFile };
}

test("`--no-save` compares and adds nothing", async () => {
  const { json, kept } = await shellAfter([orders(0)]);
  const before = kept();
  expect((await json(`${CHECK} --no-save`)).previous.date).toBe(day(0));
  expect(kept()).toEqual(before);
});

test("a decision shows in the next run and in the scores, and can be undone", async () => {
  const { assay, json, runs } = await shellAfter([withWord(0, "twelve")], withWord(1, "twelve"));
  const review = `review ${runs[0].findings[0].id} --dataset data --history h`;
  expect(await json(`${review} --as accepted --note dozen`)).toMatchObject({
    status: "accepted",
    note: "dozen",
  });
  expect(await json(`${CHECK} --date ${day(1)}`)).toMatchObject({
    score: 100,
    findings: [{ status: "accepted" }],
  });
  expect((await assay(`${review} --undo`)).stdout).toContain("no longer accepted");
  expect(await json("scores --history h")).toEqual({
    score: 97,
    datasets: [{ name: "data", score: 97, weight: 1 }],
  });
});

test("`scores` weighs each dataset by its tags", async () => {
  const plan = { tags: ["Key"], tagWeights: { Key: 3 }, passMark: 0 };
  const { assay, json } = await shellAfter([withWord(0, "twelve")], orders(1), { "plan.json": plan });
  await assay(`${CHECK} --dataset clean --plan plan.json`);
  expect(await json("scores --history h")).toEqual({
    score: (4 * 100 + 97) / 5,
    datasets: [
      { name: "clean", score: 100, weight: 4 },
      { name: "data", score: 97, weight: 1 },
    ],
  });
});

test.each([
  ["review abc --as accepted --dataset data --history h", /No run of “data” has a finding “abc”/],
  ["review abc --as accepted --dataset date --history h", /no dataset “date”\. It has “data”/],
  ["scores --history elsewhere", /elsewhere: there is no such file or folder/],
  ["restore data.csv --history h", /not an Assay backup/],
  ["backup data.csv --history h", /data\.csv is not a backup, and would be replaced/],
  ["delete data --history h", /Nothing was deleted.*--yes/],
])("`%s` has status 2 and changes nothing", async (words, message) => {
  const { assay, folder } = await shellAfter([orders(0)]);
  const before = contentsOf(folder);
  expect(await assay(words)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(contentsOf(folder)).toEqual(before);
});

test("a history of a newer Assay is refused, untouched", async () => {
  const { assay, at, kept } = await shellAfter([orders(0)]);
  writeFileSync(at("h/assay-history.json"), '{"version": 2}');
  const before = kept();
  for (const result of await Promise.all([CHECK, "delete data --yes --history h"].map(assay)))
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("newer version of Assay") });
  expect(kept()).toEqual(before);
});

test("a damaged record is named and passed over, and a backup mends it", async () => {
  const { assay, runs, runFile, kept, at } = await shellAfter([orders(0), orders(1)]);
  const clean = kept();
  await assay("backup sound.jsonl --history h");
  truncateSync(runFile(1), 300);
  const warning = expect.stringContaining(runs[1].run.summary.key);
  const [checked, backedUp] = await Promise.all(
    [`${CHECK} --no-save --json`, "backup rest.jsonl --history h"].map(assay),
  );
  expect([checked, backedUp]).toMatchObject(times(2, () => ({ status: 0, stderr: warning })));
  expect(JSON.parse(checked.stdout).adaptive.runs).toBe(1);
  expect(readFileSync(at("rest.jsonl"), "utf8")).toContain('"entries":1');

  await Promise.all(["h", "new"].map((folder) => assay(`restore sound.jsonl --history ${folder}`)));
  expect([kept(), contentsOf(at("new"))]).toEqual([clean, clean]);
});

test("deleting a run or a dataset removes every value kept from it, abandoned drafts included", async () => {
  const { assay, runs, decide, kept, runFile } = await shellAfter([
    withWord(0, "secret"),
    withWord(1, "zebra"),
  ]);
  await decide(runs[1].findings[0], "accepted", { note: "zebra" });
  const draft = join(dirname(runFile(1)), ".assay-killed.tmp");
  writeFileSync(draft, "zebra");
  utimesSync(draft, 0, 0);

  await assay(`delete data --date ${day(1)} --yes --history h`);
  expect(JSON.stringify(kept())).not.toContain("zebra");
  expect(JSON.stringify(kept())).toContain("secret");
  truncateSync(runFile(0), 300);
  await assay("delete data --yes --history h");
  expect(Object.keys(kept())).toEqual(["assay-history.json"]);
});

test("commands that run at once on a new history lose nothing", async () => {
  const { assay, at } = shellWith({ "data.csv": orders(0) });
  const results = await Promise.all([0, 0, 1].map((number) => assay(`${CHECK} --date ${day(number)}`)));
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
  const history = historyIn(at("h"));
  expect(await history.runs("data", await history.runKeys("data"), ["summary"])).toHaveLength(3);
});

test("a command that is killed while it saves leaves only whole runs", async () => {
  const { start, assay, at, runFile } = await shellAfter([orders(0)]);
  const random = seeded(1);
  for (const delay of [0, 0, ...times(3, () => 4 * random())]) {
    const watcher = watch(dirname(runFile(0)));
    const child = start(CHECK);
    const closed = once(child, "close");
    await Promise.race([once(watcher, "change"), closed]);
    if (delay > 0) await setTimeout(delay);
    child.kill("SIGKILL");
    watcher.close();
    await closed;
  }
  const history = historyIn(at("h"));
  const keys = await history.runKeys("data");
  expect(await history.runs("data", keys, ["summary", "metrics", "detail", "memories"])).toHaveLength(
    keys.length,
  );
  expect(await assay(CHECK)).toMatchObject({ status: 0, stderr: "" });
});
