import { writeFile } from "node:fs/promises";
import { afterEach, expect, test, vi } from "vitest";
import { checkCommand } from "../../cli/commands/check.ts";
import { historyIn } from "../../cli/history.ts";
import { checkFile } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { orders } from "../support/deliveries.ts";
import { contentsOf } from "../support/folder.ts";

vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  return { ...fs, writeFile: vi.fn(fs.writeFile) };
});
// Only the built command can start DuckDB in a process of its own.
vi.mock("../../cli/engines/isolated.ts", async () => ({
  isolatedDriver: (await import("../../cli/engines/start.ts")).startDriver,
}));
afterEach(() => vi.restoreAllMocks());

/** The next write gets as far as its first bytes. */
const fillDisk = () =>
  vi.mocked(writeFile).mockImplementationOnce(async (path) => {
    await writeFile(path, '{"data');
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  });

test("a full disk leaves the result on screen and the history as it was", async () => {
  const { at, folder } = shellWith({ "data.csv": orders(1) });
  await checkFile(orders(0), { history: historyIn(at("h")) });
  const before = contentsOf(folder);
  const screen = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  fillDisk();
  await expect(checkCommand([at("data.csv")], { history: at("h"), save: true })).rejects.toThrow(
    "the disk is full",
  );
  expect(screen.mock.calls.join()).toContain("Score 100");
  expect(contentsOf(folder)).toEqual(before);
});

test("a full disk leaves an earlier report whole", async () => {
  const { at, folder } = shellWith({ "data.csv": orders(1), "report.json": "earlier" });
  const before = contentsOf(folder);
  fillDisk();
  await expect(checkCommand([at("data.csv")], { out: [at("report.json")], save: true })).rejects.toThrow(
    "the disk is full",
  );
  expect(contentsOf(folder)).toEqual(before);
});
