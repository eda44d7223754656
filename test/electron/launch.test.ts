import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Inbox } from "../../electron/inbox.ts";
import { filesInArguments } from "../../electron/launch.ts";
import { DATA_EXTENSIONS } from "../../renderer/platform/host.ts";

const folder = resolve("data");

test("takes paths and file URLs from the command line, and no switches", () => {
  const argv = ["assay", "--no-sandbox", "a.csv", pathToFileURL("b c.csv").href];
  expect(filesInArguments(argv, folder, true)).toEqual([resolve(folder, "a.csv"), resolve("b c.csv")]);
});

test("does not take the app's own folder for a file", () => {
  const argv = ["electron", "--inspect=0", ".", "a.csv"];
  expect(filesInArguments(argv, folder, false)).toEqual([resolve(folder, "a.csv")]);
});

test("files wait while the page is away, and arrive once", () => {
  const inbox = new Inbox();
  const batches: string[][] = [];
  const connect = () => inbox.connect((paths) => batches.push(paths));
  inbox.add(["a"]);
  inbox.add(["b"]);
  connect();
  inbox.add(["c"]);
  inbox.disconnect();
  inbox.add(["d"]);
  expect(batches).toEqual([["a", "b"], ["c"]]);
  connect();
  connect();
  expect(batches).toEqual([["a", "b"], ["c"], ["d"]]);
});

test.each([
  ["electron-builder.yml", /(?<=ext: )\w+/g],
  ["electron/installer.nsh", /(?<=ACTION\} )\w+/g],
])("%s offers Assay for every kind of file that it reads", (file, extension) => {
  expect(readFileSync(file, "utf8").match(extension)).toEqual(DATA_EXTENSIONS);
});
