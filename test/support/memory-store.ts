import { History } from "../../shared/history/history.ts";
import type { Address, Entry, HistoryStore, RecordKind } from "../../shared/history/store.ts";

const placeOf = ({ dataset, shelf: kind, key }: Address) => JSON.stringify([dataset, kind, key]);

/** The quickest store, for tests that are about what is kept rather than where. */
export class MemoryStore implements HistoryStore {
  readonly entries = new Map<string, Entry>();

  async datasets() {
    return [...new Set([...this.entries.values()].map(({ dataset }) => dataset))];
  }

  async keys(dataset: string, kind: RecordKind) {
    const entries = [...this.entries.values()].filter(
      (entry) => entry.dataset === dataset && entry.shelf === kind,
    );
    return entries.map(({ key }) => key).sort();
  }

  async read(dataset: string, kind: RecordKind, keys: readonly string[], wanted?: readonly string[]) {
    return keys.map((key) => {
      const parts = Object.entries(this.entries.get(placeOf({ dataset, shelf: kind, key }))?.parts ?? {});
      return Object.fromEntries(parts.filter(([part]) => wanted?.includes(part) ?? true));
    });
  }

  async put(entries: readonly Entry[]) {
    // Through JSON, so that what a real store would lose (NaN, Infinity) is lost here too.
    for (const entry of entries) this.entries.set(placeOf(entry), JSON.parse(JSON.stringify(entry)));
  }

  async remove(addresses: readonly Address[]) {
    for (const address of addresses) this.entries.delete(placeOf(address));
  }

  async removeDataset(dataset: string) {
    await this.remove([...this.entries.values()].filter((entry) => entry.dataset === dataset));
  }
}

export const newHistory = (): History => new History(new MemoryStore());
