import { canonicalJson } from "../../shared/basics/json.ts";
import { slot, useSlot } from "./drafts.ts";

/** A stored setting as the user has changed it, until it is applied or discarded. */
export function useSettingDraft<Value>(dataset: string, name: string, stored: Value) {
  const draft = slot<{ value: Value }>({ dataset }, "work", "setting", name);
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
