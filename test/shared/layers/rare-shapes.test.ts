import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";

async function flaggedIn(cells: string[]) {
  const table = csv("row,value", ...cells.map((cell, at) => [at + 1, cell]));
  const { findings } = await checkFile(table, { plan: only({ shapes: true }) });
  return findings.flatMap(({ flagged }) => flagged).sort((a, b) => a - b);
}

const LOTS = times(200, (at) => `LT-${1000 + at}`);

test("three rare shapes stand out, and four make a varied column", async () => {
  const strays = ["LT/7001", "LT_7002", "LT.7003"];
  expect(await flaggedIn([...LOTS, ...strays])).toEqual([201, 202, 203]);
  expect(await flaggedIn([...LOTS, ...strays, "LT:7004"])).toEqual([]);
});

test("a rare shape stands out only against one firm format", async () => {
  const withSlashes = (count: number) => LOTS.map((lot, at) => (at < count ? lot.replace("-", "/") : lot));
  expect(await flaggedIn([...withSlashes(15), "LT_7002"])).toEqual([201]);
  expect(await flaggedIn([...withSlashes(40), "LT_7002"])).toEqual([]);
});

test("among addresses of mail, only what is no address has a rare shape", async () => {
  const addresses = times(200, (at) => `${at % 3 ? "desk" : "front.desk"}${at}@example.org`);
  expect(await flaggedIn([...addresses, "jo-ann@mail.example.org", "desk.example.org"])).toEqual([202]);
});
