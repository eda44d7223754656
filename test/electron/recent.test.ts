import { expect, test } from "vitest";
import { RecentFiles } from "../../electron/recent.ts";
import { folderWith } from "./folder.ts";

test("remembers the last ten files, newest first and each once", () => {
  const store = folderWith()("recent.json");
  const recent = new RecentFiles(store);
  for (const path of "abcdefghijkc") recent.add(path);
  expect(new RecentFiles(store).paths.join("")).toBe("ckjihgfedb");
  recent.clear();
  expect(new RecentFiles(store).paths).toEqual([]);
});

test.each(["{", "{}", "[1]"])("starts empty from the damaged store %s", (text) => {
  expect(new RecentFiles(folderWith({ store: text })("store")).paths).toEqual([]);
});

test("works without a store that it can write", () => {
  const recent = new RecentFiles(folderWith()("missing/recent.json"));
  recent.add("a");
  expect(recent.paths).toEqual(["a"]);
});
