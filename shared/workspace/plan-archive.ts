import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { readLibrary } from "../plan/rules.ts";
import { fromBlob, type InputFile } from "../read/input.ts";
import { wholeFile } from "../read/limits.ts";
import { zippedFiles } from "../read/zip.ts";
import type { NamedGroups } from "./libraries.ts";
import { libraryFileName, libraryNameOf } from "./libraries.ts";

/** A plan's file, with the libraries and reference files that `exportPlan` packed beside it, if it is an archive. */
export async function unpackPlan(
  file: File,
): Promise<{ plan: InputFile; libraries?: NamedGroups[]; references?: File[] }> {
  const input = fromBlob(file.name, file);
  if (!/\.zip$/i.test(file.name)) return { plan: input };
  const entries = [...(await zippedFiles(input)).values()];
  const plan = entries.find(({ name }) => name.endsWith(".plan.json"));
  if (!plan)
    throw new UserError(`${quote(file.name)} holds no plan. Choose an archive that Export plan saved.`);
  const [libraries, references]: [NamedGroups[], File[]] = [[], []];
  for (const entry of entries.filter((other) => other !== plan)) {
    const name = libraryNameOf(entry.name);
    if (entry.name === libraryFileName(name))
      libraries.push({ name, groups: (await readLibrary(entry)).groups });
    else references.push(new File([await wholeFile(entry, "unpackedSize")], entry.name));
  }
  return { plan, libraries, references };
}
