import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { WORKSPACE } from "../history/store.ts";
import type { FileResolver } from "../plan/rules.ts";
import { fromBlob, type InputFile } from "../read/input.ts";
import { libraryFile, libraryNameOf } from "./libraries.ts";
import { fileNameOf } from "./references.ts";
import type { Workspace } from "./workspace.ts";

/** Finds the files that a dataset's plan names. The same content gives the same object, so the core reads it once. */
export function filesOf(workspace: Workspace, dataset: string): FileResolver {
  const loaded = new Map<string, { digest: string; file: InputFile }>();

  async function reference(name: string, owner: string): Promise<InputFile | undefined> {
    const digest = await workspace.references(owner).digestOf(name);
    if (digest === undefined) return undefined;
    if (loaded.get(name)?.digest !== digest) {
      const content = await workspace.references(owner).get(name);
      if (!content) return undefined;
      loaded.set(name, { digest, file: fromBlob(name, content) });
    }
    return loaded.get(name)?.file;
  }

  return async (path) => {
    const file =
      (await reference(fileNameOf(path), dataset)) ?? (await reference(fileNameOf(path), WORKSPACE));
    if (file) return file;
    const library = await workspace.libraries.get(libraryNameOf(path));
    if (library) return fromBlob(path, libraryFile(library));
    throw new UserError(
      `The workspace does not have ${quote(fileNameOf(path))}. Choose a reference file under Rules, or import a library under Libraries.`,
    );
  };
}
