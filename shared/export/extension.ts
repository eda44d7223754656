import { UserError } from "../basics/errors.ts";
import { list, quote } from "../basics/wording.ts";

/** The writer that a file's name asks for. */
export function byExtension<Writer>(
  writers: Record<string, Writer>,
  fileName: string,
  kind: "file" | "report",
): Writer {
  const extensions = Object.keys(writers);
  const found = extensions.find((extension) => fileName.toLowerCase().endsWith(`.${extension}`));
  if (found !== undefined) return writers[found];
  const endings = list(
    extensions.map((extension) => `.${extension}`),
    "or",
  );
  throw new UserError(
    `Assay cannot tell what kind of ${kind} ${quote(fileName)} should be. End its name in ${endings}.`,
  );
}
