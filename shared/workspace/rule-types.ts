import { uniqueItems } from "../basics/lists.ts";
import { RULE_TYPES } from "../rules/catalogue/index.ts";
import type { RuleType } from "../rules/definition.ts";
import { searchAmong } from "./search.ts";

/** When a type passes, less the sentences about a plan's keys, for which the form has labels. */
export function aboutOf({ about, params }: RuleType): string {
  const namesKey = (sentence: string) =>
    Object.keys(params.shape).some((key) => sentence.includes(`\`${key}\``));
  return about
    .split(/(?<=\.) /)
    .filter((sentence, at) => at === 0 || !namesKey(sentence))
    .join(" ");
}

/** The types that a search finds: first by a name or synonym, then by what they do. */
export function typesMatching(search: string): RuleType[] {
  const sought = search.trim().toLowerCase();
  const named = RULE_TYPES.map((type) => ({
    type,
    title: type.title,
    synonyms: [type.type, ...(type.synonyms ?? [])],
  }));
  return uniqueItems([
    ...searchAmong(named, search).map(({ type }) => type),
    ...RULE_TYPES.filter(({ about, dimension }) => `${about} ${dimension}`.toLowerCase().includes(sought)),
  ]);
}
