import { canonicalJson } from "../basics/json.ts";
import { freeName } from "../basics/names.ts";
import { findFunction, type Script } from "../expression/scripts.ts";
import { stemOf } from "../history/file-name.ts";
import { withNamesReplaced } from "../query/text.ts";
import { referencesUsed, scriptsUsed } from "../rules/needs.ts";
import type { ReferenceTable } from "../rules/references.ts";
import { mapParams, type WrittenRule } from "../rules/rule.ts";
import { findColumn } from "../table/lookup.ts";
import { fileNameOf, type ReferenceFiles } from "./references.ts";
import { asNewRule, demandOf, parseRule, type RuleSet } from "./rule-set.ts";

/** New names, by the old ones in small letters. */
type Renamings = Map<string, string>;

/**
 * A rule set with copies of another's rules, scripts and reference tables. Nothing in it is replaced: what it has
 * already is used, and a copy whose name is taken gets another, in the copied rules too.
 */
export async function withCopies(
  target: RuleSet,
  source: RuleSet,
  { repeats = false, filePrefix = "" } = {},
): Promise<RuleSet> {
  const [functions, tables]: Renamings[] = [new Map(), new Map()];
  const [rules, scripts, references] = [[...target.rules], [...target.scripts], [...target.references]];

  for (const script of source.scripts) {
    const copy = scripts.find((other) => isCopyOf(script, other)) ?? copyOfScript(script, scripts);
    if (!scripts.includes(copy)) scripts.push(copy);
    for (const [at, { name }] of script.functions.entries())
      functions.set(name.toLowerCase(), copy.functions[at].name);
  }
  for (const table of source.references) {
    const copy = await copyOfReference(table, source.files, { ...target, references }, filePrefix);
    if (!references.includes(copy)) references.push(copy);
    tables.set(table.name.toLowerCase(), copy.name);
  }
  for (const rule of source.rules.map((original) => withNewNames(original, functions, tables))) {
    if (repeats || !rules.some((other) => demandOf(other) === demandOf(rule)))
      rules.push(asNewRule(rule, rules));
  }
  return { ...target, rules, scripts, references };
}

/** One rule of a set, with only what it needs. */
export function withNeeds(rule: WrittenRule, set: RuleSet): RuleSet {
  const parsed = parseRule(rule);
  const used = referencesUsed(
    parsed,
    set.references.map(({ name }) => name),
  );
  const references = set.references.filter(({ name }) => used.includes(name));
  return { ...set, rules: [rule], scripts: scriptsUsed(parsed, set.scripts), references };
}

/** The script with its functions also known by other names. Its code is not rewritten, only added to. */
function aliased({ code, functions }: Script, names: readonly string[]): Script {
  const aliases = functions.flatMap(({ name }, at) =>
    names[at] === name ? [] : `\nconst ${names[at]} = ${name};`,
  );
  return {
    code: code + aliases.join(""),
    functions: functions.map((signature, at) => ({ ...signature, name: names[at] })),
  };
}

const isCopyOf = (script: Script, other: Script) =>
  canonicalJson(
    aliased(
      script,
      other.functions.map(({ name }) => name),
    ),
  ) === canonicalJson({ ...other, id: undefined });

function copyOfScript(script: Script, others: readonly Script[]): Script {
  const isTaken = (name: string, original: string) =>
    findFunction(others, name) !== undefined ||
    others.some(({ id }) => id === name) ||
    (name !== original && script.code.includes(name));
  return aliased(
    script,
    script.functions.map(({ name }) => freeName(name, (candidate) => isTaken(candidate, name), "")),
  );
}

async function copyOfReference(
  table: ReferenceTable,
  from: ReferenceFiles,
  to: RuleSet,
  prefix: string,
): Promise<ReferenceTable> {
  const digest = await from.digestOf(table.file);
  for (const other of to.references) {
    const isSame =
      digest === undefined
        ? other.name === table.name
        : (await to.files.digestOf(other.file)) === digest &&
          canonicalJson(other.read ?? {}) === canonicalJson(table.read ?? {});
    if (isSame) return other;
  }
  const name = freeName(table.name, (candidate) => findColumn(to.references, candidate) !== undefined);
  const content = await from.get(fileNameOf(table.file));
  if (!content) return { ...table, name };
  const taken = (await to.files.listings.all()).map((listing) => listing.name);
  const stem = stemOf(content.name);
  const extension = content.name.slice(stem.length);
  const file = freeName(prefix + stem, (candidate) => taken.includes(candidate + extension)) + extension;
  await to.files.put(new File([content], file));
  return { ...table, name, file };
}

function withNewNames(rule: WrittenRule, functions: Renamings, tables: Renamings): WrittenRule {
  const changed = (renamings: Renamings, name: string) => {
    const other = renamings.get(name.toLowerCase());
    return other?.toLowerCase() === name.toLowerCase() ? undefined : other;
  };
  return mapParams(rule, (format, text) => {
    if (format === "reference") return changed(tables, text) ?? text;
    if (format === "function") return changed(functions, text) ?? text;
    if (format === "query")
      return withNamesReplaced(text, (name, isCall) => (isCall ? undefined : changed(tables, name)));
    return format === "expression"
      ? withNamesReplaced(text, (name, isCall) => (isCall ? changed(functions, name) : undefined))
      : text;
  });
}
