import * as z from "zod";
import { Id } from "../basics/id.ts";
import type { Progress } from "../basics/progress.ts";
import { COLUMN_TYPES } from "../parse/types.ts";

const Signature = z.strictObject({
  name: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, "must be made of letters, digits and _, and not start with a digit")
    .describe("Name"),
  description: z.string().optional().describe("What it does"),
  parameters: z
    .array(z.strictObject({ name: z.string().describe("Name"), type: z.enum(COLUMN_TYPES).describe("Type") }))
    .default([])
    .describe("Parameters"),
  returns: z.enum(COLUMN_TYPES).describe("Returns"),
});

/** The user's JavaScript, with the functions in it that rules may call. */
export const Script = z.strictObject({
  id: Id,
  code: z.string().meta({ format: "javascript" }).describe("JavaScript"),
  functions: z.array(Signature).describe("Functions"),
});
export type Script = z.output<typeof Script>;

export type WrittenScript = z.input<typeof Script>;
export type UserFunction = z.output<typeof Signature> & Pick<Script, "code">;

/** A host's way to end work that runs over so many milliseconds, by throwing. */
export type Watchdog = <Result>(work: () => Result, milliseconds: number) => Result;

/** What a script's calls need of the host. Where it has no watchdog, the user's Cancel ends them. */
export interface ScriptHost {
  progress: Progress;
  watchdog?: Watchdog;
}

export const functionsIn = (scripts: readonly Script[]): UserFunction[] =>
  scripts.flatMap(({ code, functions }) => functions.map((signature) => ({ ...signature, code })));

/** By its exact name, or else in any case, as SQL would. */
export function findFunction(scripts: readonly Script[], name: string): UserFunction | undefined {
  const functions = functionsIn(scripts);
  return (
    functions.find((listed) => listed.name === name) ??
    functions.find((listed) => listed.name.toLowerCase() === name.toLowerCase())
  );
}

export const scriptId = ({ id, functions }: Pick<WrittenScript, "id" | "functions">): string =>
  id ?? functions.at(0)?.name ?? "";
