import type { Token } from "./tokens.ts";
import { keywordOf } from "./tokens.ts";

/** An expression, as far as Assay needs to understand it: which words are columns and which are calls. */
export type Part =
  | Exclude<Token, { kind: "group" | "name" }>
  | { kind: "column"; text: string }
  | { kind: "call"; text: string; args: Part[][] }
  | { kind: "group"; text: "(" | "["; parts: Part[] };

/** The columns that an expression names. */
export const columnsIn = (parts: readonly Part[]): string[] =>
  parts.flatMap((part) => {
    if (part.kind === "call") return columnsIn(part.args.flat());
    if (part.kind === "group") return columnsIn(part.parts);
    return part.kind === "column" ? part.text : [];
  });

/** The functions that an expression calls. */
export const callsIn = (parts: readonly Part[]): string[] =>
  parts.flatMap((part) => {
    if (part.kind === "call") return [part.text, ...callsIn(part.args.flat())];
    return part.kind === "group" ? callsIn(part.parts) : [];
  });

export const ORDERING = /^(?:[<>]=?|between)$/;
export const EQUALITY = /^(?:==?|<>|!=|in)$/;

/** The conditions that must all hold: the parts between the outermost ANDs. */
export function conjunctsOf(parts: readonly Part[]): Part[][] {
  if (parts.length === 1 && parts[0].kind === "group") return conjunctsOf(parts[0].parts);
  const conjuncts: Part[][] = [[]];
  let [openCases, isInBetween] = [0, false];
  for (const part of parts) {
    const operator = keywordOf(part);
    openCases += Number(operator === "case") - Number(operator === "end");
    if (openCases === 0 && operator === "or") return [[...parts]];
    if (openCases === 0 && operator === "and" && !isInBetween) conjuncts.push([]);
    else conjuncts[conjuncts.length - 1].push(part);
    if (operator === "between" || operator === "and") isInBetween = operator === "between";
  }
  return conjuncts;
}
