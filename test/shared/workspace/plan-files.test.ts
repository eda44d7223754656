import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { backUp, readBackup } from "../../../shared/history/backup.ts";
import { Transaction } from "../../../shared/history/transaction.ts";
import { rulesOf } from "../../../shared/plan/rules.ts";
import { RuleGroup } from "../../../shared/rules/library.ts";
import { mappingByName } from "../../../shared/workspace/libraries.ts";
import { withContract } from "../../../shared/workspace/merge.ts";
import { exportPlan } from "../../../shared/workspace/plan-export.ts";
import { filesOf } from "../../../shared/workspace/plan-files.ts";
import { restore } from "../../../shared/workspace/restore.ts";
import { Workspace } from "../../../shared/workspace/workspace.ts";

const newWorkspace = () => new Workspace(new Transaction());
const known = (name: string) => ({ name, type: "notNull", columns: [name] });
const libraryOf = (...placeholders: string[]) => ({
  name: "shop",
  changedAt: "2026-03-01T00:00:00Z",
  groups: [
    RuleGroup.parse({
      name: "Place",
      placeholders: Object.fromEntries(placeholders.map((name) => [name, "text"])),
      rules: placeholders.map(known),
    }),
  ],
});
const USE = { file: "../rules/shop.yaml", group: "Place", map: { town: "City" } };

test("a reference file comes back from a backup byte for byte, and goes with its dataset", async () => {
  const [workspace, restored] = [newWorkspace(), newWorkspace()];
  const bytes = new Uint8Array(40_000).map((_, at) => at);
  await workspace.references("orders").put(new File([bytes], "zips.parquet"));
  await restore(restored, await readBackup(await backUp(workspace.history.store)), new Date());
  const file = await restored.references("orders").get("zips.parquet");
  expect(new Uint8Array(await file.arrayBuffer())).toEqual(bytes);
  await restored.history.store.removeDataset("orders");
  await expect(filesOf(restored, "orders")("zips.parquet")).rejects.toThrow("does not have “zips.parquet”");
});

test("a reference file past the limit is refused, and nothing of it kept", async () => {
  const workspace = newWorkspace();
  const large = new File([new Uint8Array(20e6 + 1)], "large.csv");
  await expect(workspace.references("orders").put(large)).rejects.toThrow("limit of 20 MB");
  expect(await workspace.history.datasets()).toEqual([]);
});

test("the same content is the same file, until it is replaced", async () => {
  const workspace = newWorkspace();
  const fileNamed = filesOf(workspace, "orders");
  const keep = (content: string) => workspace.references("orders").put(new File([content], "zips.csv"));
  await keep("a");
  const first = await fileNamed("zips.csv");
  await keep("a");
  expect(await fileNamed("tables/zips.csv")).toBe(first);
  await keep("b");
  expect(await fileNamed("zips.csv")).not.toBe(first);
});

test("a library that gains or loses a placeholder still applies", async () => {
  const workspace = newWorkspace();
  await workspace.setPlan("orders", { libraries: [USE] });
  const aliasesWith = async (...placeholders: string[]) => {
    await workspace.libraries.put(libraryOf(...placeholders));
    const [{ aliases }] = await rulesOf(await workspace.plan("orders"), filesOf(workspace, "orders"));
    return aliases.map(({ column }) => column);
  };
  expect(await aliasesWith("town", "zip")).toEqual(["City", "zip"]);
  expect(await aliasesWith("zip")).toEqual(["zip"]);
});

test("placeholders are mapped by name, and never by a guess between two", () => {
  const [group] = libraryOf("email", "post_code", "name").groups;
  const columns = ["E-mail", "Email verified", "Billing postcode", "First name", "Last name"];
  expect(
    mappingByName(
      group,
      columns.map((name) => ({ name, type: "text" })),
    ),
  ).toEqual({ email: "E-mail", post_code: "Billing postcode" });
});

test("a plan is exported with the files that it names, or not at all", async () => {
  const workspace = newWorkspace();
  await workspace.libraries.put(libraryOf("town"));
  await workspace.setPlan("orders", { libraries: [USE], references: { zips: "../zips.csv" } });
  await expect(exportPlan(workspace, "orders")).rejects.toThrow("needs “zips.csv”");
  await workspace.references("orders").put(new File(["zip"], "zips.csv"));
  const files = unzipSync(new Uint8Array(await (await exportPlan(workspace, "orders")).arrayBuffer()));
  expect(Object.keys(files)).toEqual(["orders.plan.json", "zips.csv", "shop.library.json"]);
  expect(JSON.parse(strFromU8(files["orders.plan.json"]))).toMatchObject({
    references: { zips: "zips.csv" },
    libraries: [{ file: "shop.library.json" }],
  });
});

test("a contract replaces only the rules of its own names", () => {
  const plan = { dupes: false, tags: ["Key"], rules: [known("a"), known("b")] };
  const stricter = { ...known("b"), type: "unique" };
  expect(withContract(plan, { tags: ["Finance"], rules: [stricter] })).toMatchObject({
    dupes: false,
    tags: ["Key", "Finance"],
    rules: [known("a"), stricter],
  });
});
