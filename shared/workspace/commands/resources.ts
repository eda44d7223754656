import { UserError } from "../../basics/errors.ts";
import { replacing } from "../../basics/lists.ts";
import { freeName } from "../../basics/names.ts";
import { plural, quote } from "../../basics/wording.ts";
import { findFunction, type Script, scriptId } from "../../expression/scripts.ts";
import { readFileName } from "../../history/file-name.ts";
import type { ReadSettings } from "../../read/settings.ts";
import { needsOf, referencesUsed } from "../../rules/needs.ts";
import type { ReferenceTable } from "../../rules/references.ts";
import type { Rule } from "../../rules/rule.ts";
import { findColumn } from "../../table/lookup.ts";
import { fileNameOf } from "../references.ts";
import { namesOf, type Owner, parseRule, type RuleSet, willBeInError } from "../rule-set.ts";
import { withScript } from "../scripts.ts";
import type { Done, Edit } from "./edit.ts";
import { editRules } from "./rules.ts";

// The commands for what rules use: scripts and reference files.

export async function saveScript(
  edit: Edit,
  { owner, script }: { owner: Owner; script: Script },
): Promise<Done> {
  const name = quote(scriptId({ functions: script.functions }));
  const place = await editRules(edit, owner, (set) =>
    askIfBroken(
      edit,
      set,
      { ...set, scripts: withScript(set.scripts, script) },
      `Save the script ${name}?`,
      "Save",
    ),
  );
  return { ...place, title: `Saved the script ${name}` };
}

export async function deleteScript(edit: Edit, { owner, id }: { owner: Owner; id: string }): Promise<Done> {
  const place = await editRules(edit, owner, (set) => {
    const scripts = set.scripts.filter((script) => scriptId(script) !== id);
    return askIfBroken(edit, set, { ...set, scripts }, "Delete the script?", "Delete");
  });
  return { ...place, title: "Deleted a script" };
}

interface Reference {
  dataset: string;
  /** Left out, a new table, named after its file. */
  name?: string;
  /** Left out, the table keeps its file. */
  file?: File;
  read?: ReadSettings;
}

/** The name that a reference table gets from its file. */
export const referenceNameFor = (fileName: string, others: readonly ReferenceTable[]): string =>
  others.find(({ file }) => fileNameOf(file) === fileName)?.name ??
  freeName(readFileName(fileName).dataset, (candidate) => findColumn(others, candidate) !== undefined);

/** Keeps a copy of a reference file, or changes how one is read. */
export async function saveReference(edit: Edit, { dataset, name, file, read }: Reference): Promise<Done> {
  await editRules(edit, { dataset }, async (set) => {
    const tableName = name ?? referenceNameFor(file?.name ?? "", set.references);
    const old = set.references.find((table) => table.name === tableName);
    const fileName = file?.name ?? old?.file;
    if (fileName === undefined)
      throw new UserError(`The reference ${quote(tableName)} has been removed, so nothing was changed.`);
    if (file) await keepCopy(edit, set, file, name);
    return {
      ...set,
      references: replacing(set.references, (table) => table === old, {
        name: tableName,
        file: fileName,
        read: read ?? old?.read,
      }),
    };
  });
  return {
    title: file ? `Kept a copy of ${quote(file.name)}` : `Changed the reading of ${quote(name ?? "")}`,
    dataset,
  };
}

/** Files are kept by name, so a copy may replace the one that other tables are read from. */
async function keepCopy(
  { confirm }: Edit,
  { files, references }: RuleSet,
  file: File,
  replacedTable?: string,
): Promise<void> {
  const before = await files.digestOf(file.name);
  await files.put(file);
  const others = references.filter(
    (table) => fileNameOf(table.file) === file.name && table.name !== replacedTable,
  );
  if (before === undefined || others.length === 0 || before === (await files.digestOf(file.name))) return;
  const consequence = `${namesOf(others)} ${plural(others.length, "is", "are")} read from a file of that name, and will change too.`;
  confirm({
    question: `Replace the copy of ${quote(file.name)}?`,
    consequences: [consequence],
    action: "Replace",
  });
}

export async function removeReference(
  edit: Edit,
  { dataset, name }: { dataset: string; name: string },
): Promise<Done> {
  await editRules(edit, { dataset }, (set) => {
    const references = set.references.filter((table) => table.name !== name);
    return askIfBroken(edit, set, { ...set, references }, `Remove ${quote(name)}?`, "Remove");
  });
  return { title: `Removed ${quote(name)}`, dataset };
}

/** Asks first if some rules would lose a function or a reference table that they use. */
function askIfBroken(
  { confirm }: Edit,
  before: RuleSet,
  after: RuleSet,
  question: string,
  action: string,
): RuleSet {
  const found = (rule: Rule, { scripts, references }: RuleSet) =>
    needsOf(rule).functions.filter((name) => findFunction(scripts, name)).length +
    referencesUsed(
      rule,
      references.map(({ name }) => name),
    ).length;
  const broken = before.rules.map(parseRule).filter((rule) => found(rule, after) < found(rule, before));
  if (broken.length > 0)
    confirm({
      question,
      consequences: [willBeInError(broken)],
      action,
    });
  return after;
}
