import { describe, expect, test } from "vitest";
import { backUp, readBackup } from "../../shared/history/backup.ts";
import { type Entry, type HistoryStore, WORKSPACE } from "../../shared/history/store.ts";
import { restore } from "../../shared/workspace/restore.ts";
import { Workspace } from "../../shared/workspace/workspace.ts";

/** Makes a new, empty place for a store. Each call of what it returns opens that same place again, as a second window would. */
export type StorePlace = () => () => HistoryStore;

const run = (dataset: string, key: string, parts: Entry["parts"] = { summary: { key } }): Entry => ({
  dataset,
  shelf: "runs",
  key,
  parts,
});

/** What every HistoryStore must do. */
export function storeContract(name: string, newPlace: StorePlace): void {
  const newStore = () => newPlace()();

  describe(`${name} as a history store`, () => {
    test("starts empty", async () => {
      const store = newStore();
      expect(await store.datasets()).toEqual([]);
      expect(await store.keys("orders", "runs")).toEqual([]);
    });

    test("gives back any JSON as it was put, after being opened again", async () => {
      const open = newPlace();
      const parts = { summary: { text: 'a\0"\n😀', list: [1.5, null, true, {}] }, count: 0, none: null };
      await open().write([run("orders", "a", parts)]);
      expect(await open().read("orders", "runs", ["a"])).toEqual([parts]);
    });

    test("lists keys in order, whatever order they came in", async () => {
      const store = newStore();
      await store.write(["b", "a-2", "10", "a", "9"].map((key) => run("orders", key)));
      expect(await store.keys("orders", "runs")).toEqual(["10", "9", "a", "a-2", "b"]);
    });

    test("reads only the wanted parts, and answers for each key in the order asked", async () => {
      const store = newStore();
      await store.write([run("orders", "a", { x: 1, y: 2 }), run("orders", "b", { y: 3 })]);
      expect(await store.read("orders", "runs", ["b", "gone", "a"], ["x"])).toEqual([{}, {}, { x: 1 }]);
    });

    test("replaces an entry whole", async () => {
      const store = newStore();
      await store.write([run("orders", "a", { x: 1, y: 2 })]);
      await store.write([run("orders", "a", { y: 3 })]);
      expect(await store.read("orders", "runs", ["a"])).toEqual([{ y: 3 }]);
      expect(await store.keys("orders", "runs")).toEqual(["a"]);
    });

    test("keeps shelves apart", async () => {
      const store = newStore();
      await store.write([
        run("orders", "a", { x: 1 }),
        { ...run("orders", "a", { x: 2 }), shelf: "decisions" },
      ]);
      expect(await store.read("orders", "runs", ["a"])).toEqual([{ x: 1 }]);
      expect(await store.read("orders", "decisions", ["a"])).toEqual([{ x: 2 }]);
      expect(await store.keys("orders", "settings")).toEqual([]);
    });

    test("keeps datasets of any name apart", async () => {
      const store = newStore();
      const names = [
        WORKSPACE,
        "orders",
        "Orders",
        "orders 2",
        "../up",
        "a/b",
        "CON",
        "注文",
        "x".repeat(400),
      ];
      await store.write(names.map((dataset) => run(dataset, "a", { dataset })));
      expect((await store.datasets()).sort()).toEqual(names.toSorted());
      for (const dataset of names) expect(await store.read(dataset, "runs", ["a"])).toEqual([{ dataset }]);
    });

    test("removes the named entries, and a dataset with its last one", async () => {
      const store = newStore();
      await store.write([run("orders", "a"), run("orders", "a-2"), run("stock", "a")]);
      await store.write(
        [run("orders", "a"), run("orders", "gone"), run("stock", "a")].map(
          ({ parts: _, ...address }) => address,
        ),
      );
      expect(await store.keys("orders", "runs")).toEqual(["a-2"]);
      expect(await store.datasets()).toEqual(["orders"]);
    });

    test("removes all of one dataset and nothing of another", async () => {
      const store = newStore();
      await store.write([
        run("orders", "a"),
        { ...run("orders", "b"), shelf: "settings" },
        run("orders 2", "a"),
      ]);
      await store.removeDataset("orders");
      await store.removeDataset("never there");
      expect(await store.datasets()).toEqual(["orders 2"]);
      expect(await store.read("orders", "settings", ["b"])).toEqual([{}]);
    });

    test("loses nothing when several write at once", async () => {
      const open = newPlace();
      const keys = [..."abcdefgh"];
      await Promise.all(keys.map((key) => open().write([run("orders", key)])));
      expect(await open().keys("orders", "runs")).toEqual(keys);
    });

    test("holds one whole entry when several write to one address at once", async () => {
      const open = newPlace();
      await Promise.all([1, 2, 3].map((n) => open().write([run("orders", "a", { x: n, y: n })])));
      const [{ x, y }] = await open().read("orders", "runs", ["a"]);
      expect([1, 2, 3]).toContain(x);
      expect(y).toBe(x);
    });

    test("restores from a backup what it lacks, and keeps what it has", async () => {
      const [from, to] = [newStore(), newStore()];
      await from.write([run("orders", "a", { x: 1 }), run("orders", "b", { x: 2 }), run(WORKSPACE, "c")]);
      await to.write([run("orders", "a", { x: 9 })]);
      await restore(new Workspace(to), await readBackup(await backUp(from)), new Date());
      expect(await to.read("orders", "runs", ["a", "b"])).toEqual([{ x: 9 }, { x: 2 }]);
      expect(await to.keys(WORKSPACE, "runs")).toEqual(["c"]);
    });
  });
}
