import { UserError } from "../basics/errors.ts";

/** A file to check, wherever its bytes come from. It can be read from the start any number of times. */
export interface InputFile {
  name: string;
  /** In bytes; unknown for what is still being unpacked. */
  size?: number;
  /** A chunk may be overwritten by the next, so whoever keeps one copies it. */
  chunks(): AsyncIterable<Uint8Array>;
}

export function fromBlob(name: string, blob: Blob): InputFile {
  return {
    name,
    size: blob.size,
    async *chunks() {
      try {
        yield* blob.stream();
      } catch {
        throw new UserError(
          "It could not be read. If it is a folder, or was moved or changed, pick the file again.",
        );
      }
    },
  };
}

/** The first chunks, joined, until `isEnough` says so. */
export async function gather(
  chunks: AsyncIterable<Uint8Array>,
  isEnough: (length: number, latest: Uint8Array) => boolean,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; isWhole: boolean }> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    parts.push(chunk.slice());
    length += chunk.length;
    if (isEnough(length, chunk)) return { bytes: concatenate(parts), isWhole: false };
  }
  return { bytes: concatenate(parts), isWhole: true };
}

export function concatenate(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Keeps what is made of a file until memory is next collected, so that reading sheet after sheet opens it once. */
export function keptForFile<Value extends object>(make: (file: InputFile) => Promise<Value>) {
  const kept = new WeakMap<InputFile, WeakRef<Value>>();
  return async (file: InputFile): Promise<Value> => {
    const value = kept.get(file)?.deref() ?? (await make(file));
    kept.set(file, new WeakRef(value));
    return value;
  };
}
