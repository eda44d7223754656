import { UserError } from "../../basics/errors.ts";
import { memoize } from "../../basics/lists.ts";
import { quote } from "../../basics/wording.ts";

// Browsers decode every code page and encode none, so each is inverted from its decoder.

const bytesOfCharacters = memoize((encoding: string) => {
  const textOf = (bytes: number[]) => decode(Uint8Array.from(bytes), encoding);
  const singles = Array.from({ length: 256 }, (_, byte) => [byte]);
  const leads = singles.filter((bytes) => textOf(bytes) === "\uFFFD");
  const pairs = leads.flatMap(([lead]) => singles.slice(0x40).map(([trail]) => [lead, trail]));
  // Of two spellings of a character, the first is kept.
  const all = [...singles, ...pairs].reverse().map((bytes) => [textOf(bytes), bytes] as const);
  return new Map(all.filter(([text]) => text.length === 1 && text !== "\uFFFD"));
});

export function encode(text: string, encoding: string): Uint8Array<ArrayBuffer> {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  if (encoding.startsWith("utf-16")) {
    const view = new DataView(new ArrayBuffer(2 * text.length));
    for (let at = 0; at < text.length; at++)
      view.setUint16(2 * at, text.charCodeAt(at), encoding === "utf-16le");
    return new Uint8Array(view.buffer);
  }
  const known = bytesOfCharacters(encoding);
  const bytesOf = (character: string) => {
    const bytes = known.get(character);
    if (bytes) return bytes;
    throw new UserError(
      `The file's encoding, ${encoding}, cannot hold ${quote(character)}. Save the clean file as .xlsx, or choose another value.`,
    );
  };
  return Uint8Array.from([...text].flatMap(bytesOf));
}

/** Refuses bytes that would not come back the same. */
export function toUtf8(bytes: Uint8Array, encoding: string): Uint8Array<ArrayBuffer> {
  const text = decode(bytes, encoding);
  const again = encode(text, encoding);
  if (again.length !== bytes.length || again.some((byte, at) => byte !== bytes[at]))
    throw new UserError(
      `The file holds bytes that a copy in ${encoding} would change. Choose its encoding, or save the clean file as .xlsx.`,
    );
  return encode(text, "utf-8");
}

/** With its byte order mark, if it has one. */
export function decode(bytes: Uint8Array, encoding: string): string {
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}
