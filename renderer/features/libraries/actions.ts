import { UserError } from "../../../shared/basics/errors.ts";
import { quote, quoteAll } from "../../../shared/basics/wording.ts";
import { readLibrary } from "../../../shared/plan/rules.ts";
import { fromBlob } from "../../../shared/read/input.ts";
import type { RuleGroup } from "../../../shared/rules/library.ts";
import { libraryNameOf, replacing } from "../../../shared/workspace/libraries.ts";
import { platform } from "../../platform/index.ts";
import { DOCUMENT_EXTENSIONS } from "../../state/files.ts";
import { perform } from "../../state/undo.ts";
import { workspace } from "../../state/workspace.ts";

/** The edit is given the library's groups. If it returns none, the library is deleted. */
export function changeLibrary(
  title: string,
  name: string,
  edit: (groups: RuleGroup[]) => RuleGroup[] | undefined,
): Promise<boolean> {
  async function keep(groups?: RuleGroup[]) {
    const uses = (await workspace.groupUses()).filter(({ file }) => libraryNameOf(file) === name);
    const stranded = uses.filter((use) => !groups?.some((group) => group.name === use.group));
    if (stranded.length > 0) {
      const datasets = quoteAll([...new Set(stranded.map(({ dataset }) => dataset))]);
      throw new UserError(
        `The group ${quote(stranded[0].group)} is applied to ${datasets}. Remove it there first, under Rules.`,
      );
    }
    if (groups) await workspace.libraries.put({ name, groups, changedAt: new Date().toISOString() });
    else await workspace.libraries.remove(name);
  }
  return perform({
    title,
    async make() {
      const before = (await workspace.libraries.get(name))?.groups;
      await keep(edit(before ?? []));
      return () => keep(before);
    },
  });
}

export const changeGroup = (title: string, library: string, group: RuleGroup): Promise<boolean> =>
  changeLibrary(title, library, (groups) => replacing(groups, group.name, group));

/** A file with the name of a kept library is its new edition. */
export async function importLibraries(): Promise<void> {
  for (const file of await platform.pickFiles(DOCUMENT_EXTENSIONS)) {
    const { groups } = await readLibrary(fromBlob(file.name, file));
    const name = libraryNameOf(file.name);
    const verb = (await workspace.libraries.get(name)) ? "Replaced" : "Imported";
    await changeLibrary(`${verb} the library ${quote(name)}`, name, () => groups);
  }
}
