import { chmodSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { filesIn, saveFile } from "../../electron/save.ts";
import { folderWith } from "./folder.ts";

const bytes = new TextEncoder().encode("new");

test("replaces an earlier report and leaves nothing beside it", async () => {
  const at = folderWith({ "report.html": "old" });
  await saveFile(at("report.html"), bytes, [at("since-deleted.csv")]);
  expect(readFileSync(at("report.html"), "utf8")).toBe("new");
  expect(readdirSync(at())).toEqual(["report.html"]);
});

test.each(["orders.csv", "link.csv"])("refuses to replace an opened file as %s", async (name) => {
  const at = folderWith({ "orders.csv": "data" });
  linkSync(at("orders.csv"), at("link.csv"));
  await expect(saveFile(at(name), bytes, [at("orders.csv")])).rejects.toThrow("never replaces");
  expect(readFileSync(at(name), "utf8")).toBe("data");
});

test("knows the files of a dropped folder, and a file from a folder", () => {
  const at = folderWith({ "shop/orders.csv": "data" });
  expect([filesIn(at("shop")), filesIn(at("shop/orders.csv"))]).toEqual([[at("shop/orders.csv")], undefined]);
});

test("leaves no draft after a failure", async () => {
  const at = folderWith({ "taken/file": "" });
  await expect(saveFile(at("taken"), bytes, [])).rejects.toThrow();
  expect(readdirSync(at())).toEqual(["taken"]);
});

test.skipIf(process.platform === "win32")(
  "a private report stays private, and a link to it a link",
  async () => {
    const at = folderWith({ "report.html": "old" });
    chmodSync(at("report.html"), 0o600);
    symlinkSync(at("report.html"), at("latest.html"));
    await saveFile(at("latest.html"), bytes, []);
    expect(readFileSync(at("report.html"), "utf8")).toBe("new");
    expect(statSync(at("report.html")).mode & 0o777).toBe(0o600);
  },
);
