import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { csv, times } from "../support/check.ts";
import { withCells } from "../support/columns.ts";
import { scratchFolder } from "../support/folder.ts";

const CLEAN = times(60, (at) => [at + 1, ["Boston", "Salem, Oregon", "Denver"][at % 3], 100 + at]);

function score(dirty: unknown[][], clean: unknown[][]) {
  const root = scratchFolder();
  mkdirSync(join(root, "towns"));
  writeFileSync(join(root, "towns/dirty.csv"), csv("row,town,size", ...dirty));
  writeFileSync(join(root, "towns/clean.csv"), csv("row,town,size", ...clean));
  const script = join(import.meta.dirname, "../../bench/twins.js");
  return spawnSync(process.execPath, [script, root, "--json"], { encoding: "utf8" });
}

test("the benchmark of twins counts found, missed and falsely flagged cells", () => {
  const clean = withCells(CLEAN, [7, 1, "BOSTON"]);
  const dirty = withCells(clean, [1, 1, " Boston"], [5, 2, "#REF!"], [9, 2, 120], [10, 2, 121]);
  expect(JSON.parse(score(dirty, clean).stdout).tables).toEqual([
    {
      table: "towns",
      errors: 4,
      flagged: 3,
      suggested: 2,
      precision: 2 / 3,
      recall: 0.5,
      f1: 4 / 7,
      right: 0.5,
    },
  ]);
});

test("the benchmark refuses twins of different lengths", () => {
  expect(score(CLEAN, CLEAN.slice(1))).toMatchObject({ status: 2, stderr: expect.stringContaining("59") });
});
