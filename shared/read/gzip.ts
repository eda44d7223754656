import { UserError } from "../basics/errors.ts";
import { concatenate, type InputFile } from "./input.ts";
import { enforce, limitOf } from "./limits.ts";

/** Little is handed over at a time, so that it is known how much of the file has been unpacked. */
const SLICE_BYTES = 2 ** 15;
const LIMIT = limitOf("unpackedSize");
/** After so much, the whole file's size is foretold. */
const SAMPLE_BYTES = LIMIT / 10;
/** A file seldom packs so many times better at its start than throughout. */
const MARGIN = 1.5;

export function gunzipped(file: InputFile): InputFile {
  return {
    name: file.name,
    async *chunks() {
      let size = 0;
      const damage = "It is a gzip file that is damaged or cut short. Copy it again.";
      for await (const { chunk, taken } of inflated(file.chunks(), damage)) {
        const endsSample = size < SAMPLE_BYTES && size + chunk.length >= SAMPLE_BYTES;
        size += chunk.length;
        enforce("unpackedSize", size);
        if (endsSample && file.size) await refuseEarly(file, (size / taken) * file.size);
        yield chunk;
      }
    },
  };
}

/** The size that a gzip file states is not enough alone: it wraps at 4 GB, and is noise in a file that is cut short. */
async function refuseEarly(file: InputFile, foretold: number): Promise<void> {
  enforce("unpackedSize", foretold / MARGIN);
  if (foretold * MARGIN < LIMIT) return;
  let end = new Uint8Array(4);
  for await (const chunk of file.chunks()) end = concatenate([end, chunk.subarray(-4)]).slice(-4);
  enforce("unpackedSize", new DataView(end.buffer).getUint32(0, true));
}

/** Unpacks gzip with the host's own decoder. `taken` counts the packed bytes that it has been given. */
export async function* inflated(
  packed: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  damage: string,
): AsyncGenerator<{ chunk: Uint8Array; taken: number }> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  let taken = 0;
  let failure: unknown;
  let stop = () => {};
  async function feed() {
    for await (const chunk of packed) {
      for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
        const slice = chunk.slice(at, at + SLICE_BYTES);
        taken += slice.length;
        // In Node, a write never settles once the reading has been given up.
        await new Promise((written, failed) => {
          stop = failed;
          writer.write(slice).then(written, failed);
        });
      }
    }
    await writer.close();
  }
  feed().catch((error) => {
    failure = error;
    writer.abort(error).catch(() => {});
  });
  try {
    for await (const chunk of readable) yield { chunk, taken };
  } catch {
    throw failure instanceof UserError ? failure : new UserError(damage);
  } finally {
    stop();
  }
}
