import { UserError } from "../basics/errors.ts";
import { memoize } from "../basics/lists.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import type { Plan } from "../plan/plan.ts";
import { type Profile, typeTable } from "../profile/profile.ts";
import type { TypedColumn } from "../profile/typing.ts";
import type { InputFile } from "../read/input.ts";
import { readTable } from "../read/read.ts";
import type { HostServices } from "./check.ts";

/** A host that hands back the same file has it read only once. */
const readings = memoize((_: InputFile) => new Map<string, Profile<TypedColumn>>());

/** Reads the plan's reference tables, each when a rule first asks for it. */
export function referencesOf({ references = {} }: Plan, services: HostServices) {
  return async (name: string): Promise<Profile<TypedColumn>> => {
    if (!Object.hasOwn(references, name)) {
      const known = quoteAll(Object.keys(references)) || "none";
      throw new UserError(`The plan has no reference table ${quote(name)}. It has ${known}.`);
    }
    const entry = references[name];
    const { file: path, read = {} } = typeof entry === "string" ? { file: entry } : entry;
    const file = await services.fileNamed(path);
    const table =
      readings(file).get(JSON.stringify(read)) ??
      (await typeTable(await readTable(file, { ...services, settings: read }), { read }, services));
    readings(file).set(JSON.stringify(read), table);
    return table;
  };
}
