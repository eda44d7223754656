import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { enforce } from "../limits.ts";

/** JSON as it was written: keys keep their order and repeats, and numbers their digits. */
export type Json = { line: number } & (
  | { kind: "object"; keys: string[]; items: Json[] }
  | { kind: "array"; items: Json[] }
  | { kind: "string" | "number" | "boolean" | "null"; text: string }
);
export type JsonObject = Extract<Json, { kind: "object" }>;
export type JsonArray = Extract<Json, { kind: "array" }>;

export class BrokenJson extends Error {
  constructor(
    readonly line: number,
    code: ParseErrorCode,
  ) {
    super(
      printParseErrorCode(code)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase(),
    );
  }
}

/** `onItem` may take the items of a top-level array as they end, so that they need not all be held. */
export function parseJson(written: string, firstLine = 1, onItem?: (item: Json) => void): Json {
  const text = withNonNumbersQuoted(written);
  const root = { kind: "array", line: firstLine, items: [] as Json[] } as const;
  const open: Extract<Json, { items: Json[] }>[] = [root];
  const add = (value: Json) => {
    if (onItem && open.length === 2 && open[1].kind === "array") onItem(value);
    else open[open.length - 1].items.push(value);
  };
  const begin = (value: (typeof open)[number]) => enforce("nesting", open.push(value) - 1, value.line);
  const end = () => add(open.splice(-1)[0]);

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) =>
        begin({ kind: "object", line: firstLine + line, keys: [], items: [] }),
      onArrayBegin: (_offset, _length, line) => begin({ kind: "array", line: firstLine + line, items: [] }),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (key) => void (open[open.length - 1] as JsonObject).keys.push(key),
      onLiteralValue(value: unknown, offset, length, line) {
        const kind = value === null ? "null" : (typeof value as "string" | "number" | "boolean");
        add({
          kind,
          line: firstLine + line,
          text: typeof value === "string" ? value : text.slice(offset, offset + length),
        });
      },
      onError(code, _offset, _length, line) {
        throw new BrokenJson(firstLine + line, code);
      },
    },
    { allowTrailingComma: true },
  );
  return root.items[0];
}

/** Python writes a missing number as a bare `NaN`, which JSON lacks. It is read as that word, as in a CSV file. */
function withNonNumbersQuoted(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  const textOrWord = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|-?\b(?:NaN|Infinity)\b/g;
  return text.replace(textOrWord, (found) => (found.startsWith('"') ? found : `"${found}"`));
}

export function compact(value: Json): string {
  if (value.kind === "array") return `[${value.items.map(compact).join()}]`;
  if (value.kind !== "object") return value.kind === "string" ? JSON.stringify(value.text) : value.text;
  return `{${value.items.map((item, at) => `${JSON.stringify(value.keys[at])}:${compact(item)}`).join()}}`;
}
