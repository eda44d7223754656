import "fake-indexeddb/auto";
import { expect, onTestFinished, test, vi } from "vitest";
import { DexieStore } from "../../renderer/store/dexie-store.ts";
import { storeContract } from "../support/store-contract.ts";

const entry = (parts) => ({ dataset: "orders", shelf: "runs", key: "a", parts });

const openRaw = (name, version?) =>
  new Promise<IDBDatabase>((resolve) => {
    indexedDB.open(name, version).onsuccess = ({ target }) => resolve(target.result);
  });

storeContract("IndexedDB", () => {
  const name = crypto.randomUUID();
  return () => new DexieStore(name);
});

test("refuses a newer database and leaves it untouched", async () => {
  (await openRaw("newer", 20)).close();
  await expect(new DexieStore("newer").write([entry({ x: 1 })])).rejects.toThrow(/newer version of Assay/);
  const database = await openRaw("newer");
  expect([database.version, database.objectStoreNames.length]).toEqual([20, 0]);
});

test("stops using a database that a newer window upgrades", async () => {
  const store = new DexieStore("upgraded");
  await store.write([entry({ x: 1 })]);
  (await openRaw("upgraded", 20)).close();
  await expect(store.datasets()).rejects.toThrow(/newer version of Assay/);
});

test("keeps the old entry whole when room runs out half way through the new one", async () => {
  const store = new DexieStore("full");
  await store.write([entry({ x: 1, y: 1 })]);
  const { put } = IDBObjectStore.prototype;
  const spy = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function (value, key) {
    if (key.at(-1) === "y") throw new DOMException("Full", "QuotaExceededError");
    return put.call(this, value, key);
  });
  onTestFinished(() => spy.mockRestore());
  await expect(store.write([entry({ x: 2, y: 2 })])).rejects.toThrow(/no room left/);
  expect(await store.read("orders", "runs", ["a"])).toEqual([{ x: 1, y: 1 }]);
});

test("leaves out a damaged part and reads the others", async () => {
  const store = new DexieStore("damaged");
  await store.write([entry({ x: 1, y: 2 })]);
  (await openRaw("damaged"))
    .transaction("parts", "readwrite")
    .objectStore("parts")
    .put("{", ["orders", "runs", "a", "x"]);
  expect(await store.read("orders", "runs", ["a"])).toEqual([{ y: 2 }]);
});
