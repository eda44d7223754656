import { expect, test } from "vitest";
import { FolderStore } from "../../cli/folder-store.ts";
import { backUp } from "../../shared/history/backup.ts";
import { csv, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { contentsOf } from "../support/folder.ts";
import { dropParcels, expressionRule } from "../support/parcels.ts";
import { newWindow } from "../support/workbench.ts";

const dataset = "parcels";

async function fill(window, month, passMark, rule) {
  await dropParcels(window, dataset, month);
  await window.execute({ type: "changeSettings", dataset, settings: { passMark } });
  await window.execute({ type: "saveRule", owner: { dataset }, rule });
  return window;
}

test("`restore` adds a backup's runs and rules to those of a history, says what it left, and adds nothing twice", async () => {
  const saved = await fill(newWindow(), 1, 60, expressionRule("Light", "weight < 9"));
  const { at, assay, json } = shellWith({ "backup.jsonl": await (await backUp(saved.store)).text() });
  const store = new FolderStore(at("h"));
  const { workspace } = await fill(newWindow({ store }), 2, 90, expressionRule("Solid", "weight > 1"));

  const { status, stdout } = await assay("restore backup.jsonl --history h");
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Restored 2 records.*the setting “passMark”/s)]);
  expect(await workspace.history.runKeys(dataset)).toHaveLength(2);
  expect(await workspace.writtenPlan(dataset)).toMatchObject({
    passMark: 90,
    rules: [{ name: "Solid" }, { name: "Light" }],
  });

  const merged = contentsOf(at("h"));
  expect((await json("restore backup.jsonl --history h")).added).toBe(0);
  expect(contentsOf(at("h"))).toEqual(merged);
});

test("`restore` says that it brings back a decision that was undone", async () => {
  const { assay, json } = shellWith({
    "data.csv": csv("id,n", ...times(40, (at) => [at + 1, at ? at : "one"])),
  });
  const [{ id }] = (await json("check data.csv --history h")).findings;
  await assay(`review ${id} --as accepted --dataset data --history h`);
  await assay("backup saved.jsonl --history h");
  expect((await assay("backup saved.jsonl --history h")).status).toBe(0);
  await assay(`review ${id} --undo --dataset data --history h`);
  expect((await json("restore saved.jsonl --history h")).notes).toEqual([
    expect.stringContaining("gains 1 decision"),
  ]);
});
