import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { ENGINES } from "../cli/engines/start.ts";
import { dist } from "../test/e2e/support/dist.ts";
import { fileOf, ROWS } from "./data.ts";

function assay(...words: string[]) {
  const started = performance.now();
  const result = spawnSync(process.execPath, [join(dist, "cli/assay.js"), ...words], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  expect(result.status, result.stderr).toBeLessThan(2);
  return { ...result, seconds: (performance.now() - started) / 1000 };
}

function time(file: string, ...options: string[]): void {
  const { stderr, seconds } = assay("check", file, "--timings", ...options);
  const stages = stderr.split("\n").filter((line) => /^ *[\d.]+ s/.test(line) && !line.includes(" 0.00 s"));
  console.log([...stages, `${seconds.toFixed(2).padStart(6)} s  In all`].join("\n"));
}

for (const engine of ENGINES) {
  test(`${ROWS} orders in auto, ${engine}`, async () =>
    time(await fileOf("orders", ROWS), "--engine", engine));

  test(`${ROWS} orders against their suggested rules, ${engine}`, async () => {
    const plan = test.info().outputPath("plan.json");
    const layers = {
      adaptive: false,
      shapes: false,
      values: false,
      outliers: false,
      patterns: false,
      dupes: false,
    };
    writeFileSync(
      plan,
      JSON.stringify({ ...layers, ...JSON.parse(assay("suggest", await fileOf("orders", 20_000)).stdout) }),
    );
    time(await fileOf("orders", ROWS), "--engine", engine, "--plan", plan);
  });
}

test(`${ROWS} orders fixed, beside a check`, async () => {
  const [file, out] = [await fileOf("orders", ROWS), test.info().outputPath("clean.csv")];
  const checked = assay("check", file).seconds;
  console.log(`${checked.toFixed(2).padStart(6)} s  Check`);
  for (const grade of ["safe", "likely"]) {
    const { seconds, stdout } = assay("fix", file, "--out", out, "--suggestions", grade, "--json");
    const [time, ratio] = [seconds.toFixed(2).padStart(6), (seconds / checked).toFixed(2)];
    console.log(`${time} s  Fix ${JSON.parse(stdout).cells} cells (${grade}), ${ratio} times the check`);
  }
});

test(`${ROWS / 10} people in auto`, async () => time(await fileOf("people", ROWS / 10)));
test("1000 orders", async () => time(await fileOf("orders", 1000)));
for (const columns of [100, 1000])
  test(`${columns} columns of 10000 rows`, async () => time(await fileOf("wide", columns)));
