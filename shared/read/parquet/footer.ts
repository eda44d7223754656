// The decoder has no options for these, so they are looked up in the footer's bytes.

const ARROW_SCHEMA = "\x0CARROW:schema";
/** A schema element of type 3 in Thrift's compact encoding, with or without a length, up to its name. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches bytes
const INT96_COLUMN = /\x15\x06(?:\x15.\x15|\x25)[\0\x02\x04]\x18/s;

function footerOf(file: Uint8Array): { start: number; text: string } {
  const end = file.length - 8;
  const start = Math.max(0, end - new DataView(file.buffer, file.byteOffset).getUint32(end, true));
  return { start, text: new TextDecoder("latin1").decode(file.subarray(start, end)) };
}

export const hasInt96 = (file: Uint8Array): boolean => INT96_COLUMN.test(footerOf(file).text);

/** Renames the key of the writer's Arrow schema, so that the decoder goes by Parquet's own types. */
export function hideArrowSchema(file: Uint8Array): void {
  const { start, text } = footerOf(file);
  const at = text.lastIndexOf(ARROW_SCHEMA);
  if (at >= 0) file[start + at + 1] = "_".charCodeAt(0);
}
