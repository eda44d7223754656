import { messageOf, UserError } from "../basics/errors.ts";
import { formatNumber, quote } from "../basics/wording.ts";
import { asUtf8 } from "../read/encoding.ts";
import { gather, type InputFile } from "../read/input.ts";

const MAX_MEGABYTES = 10;
/** A plan may well use one anchor in every rule. What matters is how large it becomes. */
const [MAX_ALIASES, MAX_VALUES] = [10_000, 5_000_000];
const MERGE = String(Symbol("<<"));

/** Reads a plan, a library, a contract or a job. JSON is a kind of YAML, so one parser takes both. */
export async function readDocument(file: InputFile): Promise<unknown> {
  const isTooLong = (length: number) => length > MAX_MEGABYTES * 1e6;
  const { bytes, isWhole } = await gather((await asUtf8(file, {})).chunks(), isTooLong);
  if (!isWhole)
    throw new UserError(`${file.name} is past the limit of ${formatNumber(MAX_MEGABYTES)} MB for settings.`);
  const { isPair, parseDocument, visit } = await import("yaml");
  try {
    // The parser would compare each key with every other, which takes minutes for a large map.
    const document = parseDocument(new TextDecoder().decode(bytes), { merge: true, uniqueKeys: false });
    if (document.errors.length > 0) throw document.errors[0];
    visit(document, {
      Map(_, { items }) {
        const keys = new Set<string>();
        for (const key of items.map((item) => String(item.key))) {
          if (keys.has(key) && key !== MERGE) throw new Error(`the key ${quote(key)} is given twice`);
          keys.add(key);
        }
      },
      Scalar(key, node, path) {
        const { value, source = "" } = node;
        if (typeof value !== "number") return;
        const [ofList, ofValue] = [path.at(-2), path.at(-1)].map((part) =>
          isPair(part) ? String(part.key) : "",
        );
        // As a key or in a list of values, 007, 1.10 and a 19-digit id are meant as they are written.
        const isSpelt = /^-?0\d|\d{16}/.test(source) || (ofList === "values" && /^-?\d+\.\d*0$/.test(source));
        if (key === "key" || (typeof key === "number" && isSpelt)) node.value = source;
        else if (ofValue === "value" && /^-?\d{16,}$/.test(source) && BigInt(source) !== BigInt(value))
          throw new UserError(
            `In ${file.name}, ${source} has more digits than a value can keep. Put it in a list of values or an expression.`,
          );
      },
    });
    return withinSize(document.toJS({ maxAliasCount: MAX_ALIASES }));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`${file.name} is not valid JSON or YAML: ${messageOf(error).split(/:?\n/)[0]}.`);
  }
}

function withinSize(document: unknown): unknown {
  const pending = [document];
  for (let values = 0; pending.length > 0; ) {
    const value = pending.pop();
    for (const part of typeof value === "object" ? Object.values(value ?? {}) : []) {
      if (++values > MAX_VALUES) throw new Error(`its aliases make over ${formatNumber(MAX_VALUES)} values`);
      pending.push(part);
    }
  }
  return document;
}
