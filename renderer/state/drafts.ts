import { useSyncExternalStore } from "react";
import { canonicalJson } from "../../shared/basics/json.ts";
import type { Owner } from "../../shared/workspace/rule-set.ts";
import { Signal } from "./signal.ts";

type Entries = ReadonlyMap<string, unknown>;

/** What the window holds for each dataset or group, by its owner and then by its name. */
const byOwner = new Signal<ReadonlyMap<string, Entries>>(new Map());
const WORK = "work";

const keyOf = (owner: Owner) =>
  JSON.stringify("dataset" in owner ? [owner.dataset] : [owner.library, owner.group]);

/**
 * One thing that outlasts its screen, and that belongs to one dataset or group. `work` is lost if the window closes,
 * so the user is asked then; a `view` is not worth a question.
 */
export function slot<Value>(owner: Owner, kind: typeof WORK | "view", ...name: unknown[]) {
  const [ownerKey, key] = [keyOf(owner), kind + JSON.stringify(name)];
  return {
    get: () => byOwner.get().get(ownerKey)?.get(key) as Value | undefined,
    set(value: Value | undefined) {
      const entries = new Map(byOwner.get().get(ownerKey));
      if (value === undefined) entries.delete(key);
      else entries.set(key, value);
      byOwner.set(new Map(byOwner.get()).set(ownerKey, entries));
    },
  };
}

export type Slot<Value> = ReturnType<typeof slot<Value>>;

export const useSlot = <Value>({ get }: Slot<Value>): Value | undefined =>
  useSyncExternalStore(byOwner.subscribe, get);

/** A stored setting as the user has changed it, until it is applied or discarded. */
export function useSettingDraft<Value>(dataset: string, name: string, stored: Value) {
  const draft = slot<{ value: Value }>({ dataset }, WORK, "setting", name);
  const { value } = useSlot(draft) ?? { value: stored };
  const differs = (other: Value) => canonicalJson([other]) !== canonicalJson([stored]);
  return {
    value,
    isChanged: differs(value),
    set: (next: Value) => draft.set(differs(next) ? { value: next } : undefined),
    discard: () => draft.set(undefined),
    /** What was typed while it was being stored stays a draft. */
    async apply(store: (value: Value) => Promise<unknown>) {
      if ((await store(value)) && draft.get()?.value === value) draft.set(undefined);
    },
  };
}

/** For an owner that has been renamed. */
export function moveDrafts(from: Owner, to: Owner): void {
  const owners = new Map(byOwner.get());
  const entries = owners.get(keyOf(from));
  owners.delete(keyOf(from));
  byOwner.set(owners.set(keyOf(to), entries ?? new Map()));
}

export const hasDrafts = (): boolean =>
  [...byOwner.get().values()].some((entries) => [...entries.keys()].some((key) => key.startsWith(WORK)));

const PUT_BY = "unsaved work";

/** For a page that is about to be reloaded. It lasts no longer than the window. */
export function putDraftsBy(): void {
  const work = [...byOwner.get()].map(([owner, entries]) => [
    owner,
    [...entries].filter(([key]) => key.startsWith(WORK)),
  ]);
  if (hasDrafts()) sessionStorage.setItem(PUT_BY, JSON.stringify(work));
}

export function bringDraftsBack(): void {
  const work: [string, [string, unknown][]][] = JSON.parse(sessionStorage.getItem(PUT_BY) ?? "[]");
  sessionStorage.removeItem(PUT_BY);
  byOwner.set(new Map(work.map(([owner, entries]) => [owner, new Map(entries)])));
}
