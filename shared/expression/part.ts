import type { Token } from "./tokens.ts";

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
