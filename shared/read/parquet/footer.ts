import { viewOf } from "../../basics/bytes.ts";

// The decoder has no options for these, so they are looked up in the footer's bytes.

const ARROW_SCHEMA = "\x0CARROW:schema";
/** A schema element of type 3 in Thrift's compact encoding, with or without a length, up to its name. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches bytes
const INT96_COLUMN = /\x15\x06(?:\x15.\x15|\x25)[\0\x02\x04]\x18/s;

/** The footer ends in its length and the format's mark. */
const TRAILER_BYTES = 8;

export function footerStart(file: Uint8Array): number {
  const end = file.length - TRAILER_BYTES;
  return Math.max(0, end - viewOf(file).getUint32(end, true));
}

const footerText = (file: Uint8Array) =>
  new TextDecoder("latin1").decode(file.slice(footerStart(file), -TRAILER_BYTES));

export const hasInt96 = (file: Uint8Array): boolean => INT96_COLUMN.test(footerText(file));

/** Renames the key of the writer's Arrow schema, so that the decoder goes by Parquet's own types. */
export function hideArrowSchema(file: Uint8Array): void {
  const at = footerText(file).lastIndexOf(ARROW_SCHEMA);
  if (at >= 0) file[footerStart(file) + at + 1] = "_".charCodeAt(0);
}
