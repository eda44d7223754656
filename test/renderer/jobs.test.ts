import { expect, test, vi } from "vitest";
import { nameJob, runJob, tellOfUnfinishedJob } from "../../renderer/state/jobs.ts";
import { failures } from "../../renderer/state/notices.ts";

vi.mock("../../renderer/state/worker.ts", () => ({ checkEvent: { subscribe() {} } }));

const stored = new Map<string, string>();
vi.stubGlobal("sessionStorage", {
  getItem: (key: string) => stored.get(key) ?? null,
  setItem: (key: string, value: string) => stored.set(key, value),
  removeItem: (key: string) => stored.delete(key),
});

test("work that a reload cut short is told of until the same work succeeds", async () => {
  const title = "Checking “orders.csv” again";
  nameJob(title);
  tellOfUnfinishedJob();
  await runJob("Opening “stock.csv”", async () => {});
  await expect(runJob(title, () => Promise.reject(new Error("No room")))).rejects.toThrow();
  expect(failures.get()).toEqual([expect.stringContaining(`${title} did not finish`)]);

  await runJob(title, async () => {});
  expect(failures.get()).toEqual([]);
});
