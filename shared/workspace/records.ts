import type * as z from "zod";
import { hashOf } from "../basics/hash.ts";
import { compareTexts } from "../basics/lists.ts";
import type { History } from "../history/history.ts";
import type { Address } from "../history/store.ts";
import { parseOrExplain } from "../plan/mistakes.ts";

/** Named records of one kind among the settings. Each is an entry of its own, so two windows don't overwrite each other's. */
export class Records<Item extends { name: string }> {
  constructor(
    readonly history: History,
    readonly dataset: string,
    readonly kind: string,
    readonly schema: z.ZodType<Item>,
  ) {}

  async all(): Promise<Item[]> {
    const keys = (await this.history.store.keys(this.dataset, "settings")).filter((key) =>
      key.startsWith(`${this.kind}-`),
    );
    const items = await this.history.read(this.dataset, "settings", keys, this.schema);
    return items.sort((a, b) => compareTexts(a.name.toLowerCase(), b.name.toLowerCase()));
  }

  /** Whether there is such a record, even a damaged one. */
  async has(name: string): Promise<boolean> {
    return (await this.history.store.keys(this.dataset, "settings")).includes(this.#addressOf(name).key);
  }

  async get(name: string): Promise<Item | undefined> {
    if (!(await this.has(name))) return undefined;
    return (await this.history.read(this.dataset, "settings", [this.#addressOf(name).key], this.schema)).at(
      0,
    );
  }

  put(item: Item): Promise<void> {
    const parts = parseOrExplain(this.schema, item, `The ${this.kind}`);
    return this.history.store.write([{ ...this.#addressOf(item.name), parts }]);
  }

  remove(name: string): Promise<void> {
    return this.history.store.write([this.#addressOf(name)]);
  }

  #addressOf(name: string): Address {
    return { dataset: this.dataset, shelf: "settings", key: `${this.kind}-${hashOf([name])}` };
  }
}
