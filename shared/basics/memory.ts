/** The bytes of the typed arrays that a value holds, however deep. A shared buffer counts once. */
export function bytesIn(value: unknown, seen = new Set<unknown>()): number {
  const object = ArrayBuffer.isView(value) ? value.buffer : value;
  if (typeof object !== "object" || object === null || seen.has(object)) return 0;
  seen.add(object);
  if (object instanceof ArrayBuffer) return object.byteLength;
  let bytes = 0;
  for (const part of object instanceof Map ? object.values() : Object.values(object))
    bytes += bytesIn(part, seen);
  return bytes;
}

/**
 * Memory for another thread to read. Transferring a buffer would slow every typed array of this thread by a fifth, since
 * V8 then checks each for being detached. Where memory cannot be shared, it is copied.
 */
export const sharedBuffer = (bytes: number): ArrayBufferLike =>
  new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(bytes);
