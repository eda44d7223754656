import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { shellWith } from "../support/command.ts";

// How the command treats Spark's process, with a script in its place. Real Spark is in test/spark.

const CHECK = "check sales.orders --engine spark --history history";

afterEach(() => vi.unstubAllEnvs());

function shellWithSpark(script?: string) {
  const shell = shellWith({ "data.csv": "a\n1\n" });
  mkdirSync(shell.at("bin"));
  if (script) writeFileSync(shell.at("bin/spark-sql"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv("SPARK_HOME", shell.folder);
  return shell;
}

const TRACE = String.raw`printf 'Exception in thread "main" org.apache.spark.SparkException: No master\n\tat a.B(B.java:1)\n'`;

test.each([
  ["is missing", undefined, /^Spark was not found\. Install Spark 4.*\n$/],
  ["fails to start", `${TRACE} >&2; exit 1`, /^Spark ended with status 1\. No master\n$/],
  ["is killed", "read line; kill -9 $$", /^Spark was stopped by SIGKILL\.\n$/],
])("a Spark that %s gives status 2 and one line, and nothing is stored", async (_, script, message) => {
  const { assay, at } = shellWithSpark(script);
  const { status, stderr } = await assay(CHECK);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(at("history"))).toBe(false);
});

test("Ctrl+C stops Spark, which got each argument as it was given", async () => {
  const { start, at } = shellWithSpark(
    `trap 'touch stopped; exit' TERM; printf '%s\\n' "$@" > args; touch started; while :; do sleep 0.1; done`,
  );
  const child = start([...CHECK.split(" "), "--spark-arg=--name=a b; $c"]);
  await expect.poll(() => existsSync(at("started")), { timeout: 30_000 }).toBe(true);
  child.kill("SIGINT");
  await once(child, "close");
  await expect.poll(() => existsSync(at("stopped")), { timeout: 30_000 }).toBe(true);
  expect(readFileSync(at("args"), "utf8")).toContain("\n--name=a b; $c\n");
});

test.each([
  ["check data.csv --print-sql", "need --engine spark"],
  [`${CHECK} --cells cells.csv`, "only examples come back"],
])("%s is refused", async (words, message) => {
  expect(await shellWithSpark().assay(words)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
