import { useSyncExternalStore } from "react";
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

/** For an owner that has been renamed. */
export function moveDrafts(from: Owner, to: Owner): void {
  const owners = new Map(byOwner.get());
  const entries = [to, from].flatMap((owner) => [...(owners.get(keyOf(owner)) ?? [])]);
  owners.delete(keyOf(from));
  byOwner.set(owners.set(keyOf(to), new Map(entries)));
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
