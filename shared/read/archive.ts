import { UserError } from "../basics/errors.ts";
import { inflated } from "./gzip.ts";
import { type InputFile, keptForFile } from "./input.ts";
import { wholeFile } from "./limits.ts";

// The zip format, after PKWARE's APPNOTE. fflate can only unpack an entry whole, and checks no checksum.

const DAMAGED = "It is damaged, cut short or encrypted. Copy it again, or open it and save it anew.";
const [END, ZIP64_LOCATOR, DIRECTORY_ENTRY] = [0x06054b50, 0x07064b50, 0x02014b50];
const [END_BYTES, LOCATOR_BYTES, LONGEST_COMMENT] = [22, 20, 0xffff];
const [ZIP64_FIELD, IN_ZIP64_FIELD] = [1, 0xffffffff];
const [STORED, DEFLATED] = [0, 8];
const [ENCRYPTED, UTF8_NAME] = [0x1, 0x800];
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0);
const STORED_CHUNK_BYTES = 2 ** 16;

/** A file in an archive, named by its path there. It is unpacked as it is read, and never past its size. */
export type Entry = Required<InputFile>;

export const entriesOf: (archive: InputFile) => Promise<Entry[]> = keptForFile(async (archive) => {
  const bytes = await wholeFile(archive, "unpackedSize");
  try {
    return directoryOf(new DataView(bytes.buffer));
  } catch (error) {
    throw error instanceof RangeError ? new UserError(DAMAGED) : error;
  }
});

const uint64 = (view: DataView, at: number) => Number(view.getBigUint64(at, true));

function directoryOf(view: DataView): Entry[] {
  let end = view.byteLength - END_BYTES;
  while (view.getUint32(end, true) !== END)
    if (--end < view.byteLength - END_BYTES - LONGEST_COMMENT) throw new UserError(DAMAGED);
  const locator = end - LOCATOR_BYTES;
  const end64 = locator >= 0 && view.getUint32(locator, true) === ZIP64_LOCATOR && uint64(view, locator + 8);
  const count = end64 ? uint64(view, end64 + 32) : view.getUint16(end + 10, true);
  const entries: Entry[] = [];
  for (let at = end64 ? uint64(view, end64 + 48) : view.getUint32(end + 16, true); entries.length < count; ) {
    if (view.getUint32(at, true) !== DIRECTORY_ENTRY) throw new UserError(DAMAGED);
    const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
    entries.push(entryAt(view, at, name, extra));
    at += 46 + name + extra + comment;
  }
  return entries;
}

function entryAt(view: DataView, at: number, nameLength: number, extraLength: number): Entry {
  const [flags, method] = [8, 10].map((field) => view.getUint16(at + field, true));
  const name = new Uint8Array(view.buffer, at + 46, nameLength);
  let extra = at + 46 + nameLength;
  const extraEnd = extra + extraLength;
  while (extra + 4 <= extraEnd && view.getUint16(extra, true) !== ZIP64_FIELD)
    extra += 4 + view.getUint16(extra + 2, true);
  let wideFields = 0;
  const [size, packedSize, header] = [24, 20, 42].map((field) => {
    const value = view.getUint32(at + field, true);
    return value === IN_ZIP64_FIELD && extra < extraEnd ? uint64(view, extra + 4 + 8 * wideFields++) : value;
  });
  const start = header + 30 + view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
  const packed = new Uint8Array(view.buffer, start, packedSize);

  async function* chunks() {
    if (flags & ENCRYPTED || (method !== DEFLATED && (method !== STORED || packedSize !== size)))
      throw new UserError(DAMAGED);
    if (method === STORED || size === 0) {
      for (let from = 0; from < size; from += STORED_CHUNK_BYTES)
        yield packed.subarray(from, from + STORED_CHUNK_BYTES);
      return;
    }
    // Wrapped as gzip, its checksum and size are verified by the decoder.
    const trailer = new DataView(view.buffer.slice(at + 16, at + 24));
    trailer.setUint32(4, size, true);
    let unpacked = 0;
    for await (const { chunk } of inflated([GZIP_HEADER, packed, new Uint8Array(trailer.buffer)], DAMAGED)) {
      unpacked += chunk.length;
      if (unpacked > size) throw new UserError(DAMAGED);
      yield chunk;
    }
  }
  return { name: new TextDecoder(flags & UTF8_NAME ? "utf-8" : "latin1").decode(name), size, chunks };
}
