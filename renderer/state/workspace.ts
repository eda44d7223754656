import { collectionsOf } from "../../shared/workspace/overview.ts";
import { tagsOf } from "../../shared/workspace/tagging.ts";
import { Workspace } from "../../shared/workspace/workspace.ts";
import { DexieStore, onStoreChange } from "../store/dexie-store.ts";
import { type Answer, useAnswer } from "./answer.ts";
import { Signal, useSignal } from "./signal.ts";

/** The page reads and writes the workspace itself, so every screen works while the worker is busy. */
export const workspace = new Workspace(new DexieStore());

const writes = new Signal(0);
onStoreChange(() => writes.set(writes.get() + 1));

/** An answer from the workspace, which follows every write to it. */
export const useKept = <Value>(inputs: unknown, ask: () => Promise<Value>): Answer<Value> =>
  useAnswer([useSignal(writes), inputs], ask);

/** For what many components ask at once: it is worked out once after each write. */
function oncePerWrite<Value>(ask: (workspace: Workspace) => Promise<Value>): () => Promise<Value> {
  let last: { writes: number; answer: Promise<Value> } | undefined;
  return () => {
    if (last?.writes !== writes.get()) last = { writes: writes.get(), answer: ask(workspace) };
    return last.answer;
  };
}

const collections = oncePerWrite(collectionsOf);
const tags = oncePerWrite(tagsOf);

export const useCollections = () => useKept([], collections);
export const useLibraries = () => useKept([], () => workspace.libraries.all());
export const useTags = () => useKept([], tags);
