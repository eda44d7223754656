import { FolderStore } from "../../cli/folder-store.ts";
import { scratchFolder } from "../support/folder.ts";
import { storeContract } from "../support/store-contract.ts";

storeContract("A folder", () => {
  const folder = scratchFolder();
  return () => new FolderStore(folder);
});
