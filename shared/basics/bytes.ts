/** The position of the next byte that is not ASCII, or else the end. */
export function nextHighByte(bytes: Uint8Array, from: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = from;
  for (const last = bytes.length - 16; at <= last; at += 16) {
    const any =
      view.getInt32(at, true) |
      view.getInt32(at + 4, true) |
      view.getInt32(at + 8, true) |
      view.getInt32(at + 12, true);
    if (any & 0x80808080) break;
  }
  while (at < bytes.length && bytes[at] < 0x80) at++;
  return at;
}
