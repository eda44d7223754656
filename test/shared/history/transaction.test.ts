import { expect, test } from "vitest";
import { Transaction } from "../../../shared/history/transaction.ts";
import { storeContract } from "../../support/store-contract.ts";
import { recordsIn } from "../../support/workbench.ts";

const address = (dataset, key) => ({ dataset, shelf: "runs", key });
const entry = (dataset, key, parts) => ({ ...address(dataset, key), parts });

storeContract("A transaction", () => {
  const transaction = new Transaction();
  return () => transaction;
});

storeContract("A transaction over another store", () => {
  const transaction = new Transaction(new Transaction());
  return () => transaction;
});

test("a transaction reads as its base will once its changes are written, and leaves the base alone until then", async () => {
  const base = new Transaction();
  await base.write([
    entry("orders", "a", { x: 1, y: 1 }),
    entry("orders", "b", { x: 2 }),
    entry("stock", "a", { x: 3 }),
    entry("returns", "a", { x: 4 }),
  ]);
  const before = await recordsIn(base);
  const transaction = new Transaction(base);
  await transaction.write([
    entry("orders", "a", { y: 5 }),
    address("orders", "b"),
    entry("new", "a", { x: 6 }),
  ]);
  await transaction.removeDataset("stock");

  const after = { "orders/runs/a": '{"y":5}', "returns/runs/a": '{"x":4}', "new/runs/a": '{"x":6}' };
  expect(await recordsIn(transaction)).toEqual(after);
  expect((await transaction.datasets()).sort()).toEqual(["new", "orders", "returns"]);
  expect(await recordsIn(base)).toEqual(before);
  await base.write(transaction.changes);
  expect(await recordsIn(base)).toEqual(after);
});
