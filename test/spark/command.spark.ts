import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shellWith } from "../support/command.ts";
import { ON_LOOPBACK, SHORT_LIVED, writeParquet } from "./support.ts";

test("checks a folder of parts on two executors, with the usual report, export, history and status", async () => {
  const rules = [{ name: "Small", type: "maxValue", columns: ["n"], value: 97 }];
  const { at, assay, folder } = shellWith({ "plan.json": { rules, key: ["id"] } });
  await writeParquet(
    at("orders"),
    "SELECT range AS id, range % 100 AS n, range % 2 AS half FROM range(1000)",
    ", PARTITION_BY half",
  );
  const args = ["--master=local-cluster[2,1,1024]", ...ON_LOOPBACK, ...SHORT_LIVED].map(
    (arg) => `--spark-arg=${arg}`,
  );

  const { status, stdout, stderr } = await assay([
    ..."check orders --engine spark --plan plan.json --history history --out report.html --json".split(" "),
    ...args,
  ]);

  expect(status, stderr).toBe(1);
  const report = JSON.parse(stdout);
  expect(report.rules.map(({ checked, failed }) => [checked, failed])).toEqual([
    [1000, 20],
    [1000, 0],
    [1000, 0],
  ]);
  expect(report.layers.filter((layer) => layer.status === "ran").map(({ layer }) => layer)).toEqual([
    "adaptive",
  ]);
  expect(readFileSync(at("report.html"), "utf8")).toContain("20 rows break the rule");
  expect(readdirSync(folder).sort()).toEqual(["history", "orders", "plan.json", "report.html"]);
});
