import { CommandQueue, type Lock } from "../../shared/workspace/command-queue.ts";
import { collectionsOf } from "../../shared/workspace/overview.ts";
import { tagsOf } from "../../shared/workspace/tagging.ts";
import { Workspace } from "../../shared/workspace/workspace.ts";
import { DexieStore } from "../store/dexie-store.ts";
import { useStored } from "./queries.ts";

const store = new DexieStore();

/** For reading. The page does that itself, so every screen works while the worker is busy. */
export const workspace = new Workspace(store);

export const lock: Lock = async (work) => navigator.locks.request("assay workspace", work);

/** Makes every write. */
export const commandQueue = new CommandQueue(store, lock);

export const useCollections = () => useStored(["collections"], () => collectionsOf(workspace));
export const useLibraries = () => useStored(["libraries"], () => workspace.libraries.all());
export const useTags = () => useStored(["tags"], () => tagsOf(workspace));
