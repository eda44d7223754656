import { expect, test } from "vitest";
import { inDateOrder } from "../../../shared/workbench/batch.ts";
import { storedRun } from "../../../shared/workspace/open-run.ts";
import { collectionsOf } from "../../../shared/workspace/overview.ts";
import { doubtAbout, sameRun } from "../../../shared/workspace/placing.ts";
import { tagsOf } from "../../../shared/workspace/tagging.ts";
import { checkFile, csv, times } from "../../support/check.ts";
import { newWindow } from "../../support/workbench.ts";

const ONE_SLIP = csv("n,kind", ...times(200, (at) => [at === 5 ? "five" : at, "a"]));

async function withOrders() {
  const { workspace, execute } = newWindow();
  const add = async (date: string) => {
    await checkFile(ONE_SLIP, { history: workspace.history, dataset: "orders", date });
    return workspace.history.latest("orders");
  };
  return { workspace, execute, add, run: await add("2026-03-01") };
}

test("files are checked by date, and those without one last", () => {
  const names = ["b.csv", "z_2026-01-02.csv", "a_01.02.2026.csv"];
  expect(inDateOrder(names.map((name) => ({ name }))).map(({ name }) => name)).toEqual([
    names[1],
    names[2],
    names[0],
  ]);
});

test("asks about a known name with other columns, and about known columns under a new name", async () => {
  const { workspace } = await withOrders();
  const columns = (...names: string[]) => names.map((name) => ({ name }));
  expect(await doubtAbout(workspace, "orders", columns("n", "kind", "more"))).toBeUndefined();
  expect(await doubtAbout(workspace, "orders", columns("n", "x", "y"))).toMatchObject({
    kind: "different",
    shared: 1,
  });
  expect(await doubtAbout(workspace, "export", columns("n", "kind"))).toEqual({
    kind: "familiar",
    dataset: "orders",
  });
  expect(await doubtAbout(workspace, "export", columns("x"))).toBeUndefined();
});

test("the same data for the same date is the same run, and other data a revision", async () => {
  const { workspace, run } = await withOrders();
  expect(await sameRun(workspace, run)).toBe(run.key);
  expect(await sameRun(workspace, { ...run, fingerprint: "other" })).toBeUndefined();
  expect(await sameRun(workspace, { ...run, date: "2026-03-02" })).toBeUndefined();
});

test("a damaged latest run gives way to the one before", async () => {
  const { workspace, add, run } = await withOrders();
  const { key } = await add("2026-03-02");
  await workspace.history.store.write([{ dataset: "orders", shelf: "runs", key, parts: { summary: 1 } }]);
  expect((await storedRun(workspace, "orders")).summary.key).toBe(run.key);
});

test("a dataset's plan goes with its last run", async () => {
  const { workspace, execute, run } = await withOrders();
  await workspace.setPlan("orders", { passMark: 90 });
  await execute({ type: "deleteRun", dataset: "orders", key: run.key });
  expect(await workspace.history.datasets()).toEqual([]);
});

test("a rule's tag is listed, and can be taken off it", async () => {
  const { workspace, execute } = await withOrders();
  const rule = { name: "Known", type: "notNull", columns: ["n"], tags: ["Key"] };
  await workspace.setPlan("orders", { rules: [rule], tagWeights: { Key: 3 } });
  expect(await tagsOf(workspace)).toMatchObject([{ name: "Key", weight: 3, uses: [{ rules: ["Known"] }] }]);
  await execute({ type: "deleteTag", name: "Key" });
  expect(await workspace.writtenPlan("orders")).toEqual({ rules: [{ ...rule, tags: [] }], tagWeights: {} });
});

test("a tag shows its effect, counts only in its collections, and can be taken off everything", async () => {
  const { workspace, execute } = await withOrders();
  const score = async () => (await collectionsOf(workspace))[0].score;
  const untagged = await score();
  await workspace.setPlan("orders", { collection: "Sales", columns: { n: { tags: ["Key"] } } });
  await workspace.collections.put({ name: "Sales", tags: ["Key"] });
  const tag = { name: "Key", colour: "#000000", weight: 8 };
  await workspace.tags.put(tag);
  const effect = (await score()) - untagged;
  expect(effect).toBeLessThan(0);
  expect((await tagsOf(workspace))[0].uses).toEqual([
    { dataset: "orders", isOnDataset: true, columns: ["n"], rules: [], effect },
  ]);

  await workspace.tags.put({ ...tag, collections: ["Finance"] });
  expect(await score()).toBe(untagged);
  await execute({ type: "deleteTag", name: "Key" });
  expect(await tagsOf(workspace)).toEqual([]);
});
