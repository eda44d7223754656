import { type Address, addressesIn, type Change, type HistoryStore, type RecordKind } from "./store.ts";

const placeOf = ({ dataset, shelf, key }: Address) => JSON.stringify([dataset, shelf, key]);

/** A store that holds its writes back, and reads as if they had been made. Without a base it is a store in memory. */
export class Transaction implements HistoryStore {
  readonly #changes = new Map<string, Change>();

  constructor(private readonly base?: HistoryStore) {}

  get changes(): Change[] {
    return [...this.#changes.values()];
  }

  async datasets(): Promise<string[]> {
    const changed = new Set(this.changes.map(({ dataset }) => dataset));
    const names = ((await this.base?.datasets()) ?? []).filter((dataset) => !changed.has(dataset));
    for (const dataset of changed) if ((await addressesIn(this, dataset)).length > 0) names.push(dataset);
    return names;
  }

  async keys(dataset: string, kind: RecordKind): Promise<string[]> {
    const keys = new Set(await this.base?.keys(dataset, kind));
    for (const change of this.#changes.values()) {
      if (change.dataset !== dataset || change.shelf !== kind) continue;
      if (change.parts) keys.add(change.key);
      else keys.delete(change.key);
    }
    return [...keys].sort();
  }

  async read(dataset: string, kind: RecordKind, keys: readonly string[], wanted?: readonly string[]) {
    const stored = await this.base?.read(dataset, kind, keys, wanted);
    return keys.map((key, at) => {
      const change = this.#changes.get(placeOf({ dataset, shelf: kind, key }));
      if (!change) return stored?.[at] ?? {};
      return Object.fromEntries(
        Object.entries(change.parts ?? {}).filter(([part]) => wanted?.includes(part) ?? true),
      );
    });
  }

  async write(changes: readonly Change[]): Promise<void> {
    // Through JSON, so that it reads back exactly as it will once it is stored.
    for (const change of changes) this.#changes.set(placeOf(change), JSON.parse(JSON.stringify(change)));
  }

  async removeDataset(dataset: string): Promise<void> {
    await this.write(await addressesIn(this, dataset));
  }
}
