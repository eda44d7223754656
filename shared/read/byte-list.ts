import { encodeAt, SHORT_TEXT } from "../basics/bytes.ts";
import { resized } from "../basics/indices.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const POWERS_OF_TEN = Array.from({ length: 11 }, (_, power) => 10 ** power);

/** Bytes that are added to at the end. Once it has grown, an earlier `view` still shows what it did. */
export class ByteList {
  bytes = new Uint8Array(1024);
  view = new DataView(this.bytes.buffer);
  length = 0;

  add(source: Uint8Array, start = 0, end = source.length): void {
    this.#makeRoom(end - start);
    const { bytes, length } = this;
    if (end - start > SHORT_TEXT) bytes.set(source.subarray(start, end), length);
    else for (let at = start; at < end; at++) bytes[length + at - start] = source[at];
    this.length += end - start;
  }

  addText(text: string): void {
    this.#makeRoom(3 * text.length);
    this.length += encodeAt(text, this.bytes, this.length);
  }

  /** A whole number from 0 and below 2 ** 31, padded with zeros to a width. */
  addDigits(value: number, width = 1): void {
    let digits = width;
    while (value >= POWERS_OF_TEN[digits]) digits++;
    this.#makeRoom(digits);
    for (let at = this.length + digits - 1, rest = value | 0; at >= this.length; at--, rest = (rest / 10) | 0)
      this.bytes[at] = 0x30 + (rest % 10);
    this.length += digits;
  }

  dropFirst(count: number): void {
    this.bytes.copyWithin(0, count, this.length);
    this.length -= count;
  }

  #makeRoom(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    this.bytes = resized(this.bytes, Math.ceil(1.5 * (this.length + more)));
    this.view = new DataView(this.bytes.buffer);
  }
}

export const decode = (bytes: Uint8Array, start: number, end: number): string =>
  decoder.decode(bytes.subarray(start, end));
