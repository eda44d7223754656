import { encodeAt, SHORT_TEXT } from "../basics/bytes.ts";
import { resized } from "../basics/indices.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const ZERO = 0x30;
const POWERS_OF_TEN = Array.from({ length: 11 }, (_, power) => 10 ** power);

/** Bytes that are added to at the end. Once it has grown, an earlier `view` still shows what it did. */
export class ByteList {
  bytes: Uint8Array;
  view: DataView;
  length = 0;

  constructor(expectedBytes = 1024) {
    this.bytes = new Uint8Array(expectedBytes);
    this.view = new DataView(this.bytes.buffer);
  }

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

  /** A whole number from 0 and below 2 ** 31. */
  addDigits(value: number): void {
    let digits = 1;
    while (value >= POWERS_OF_TEN[digits]) digits++;
    this.#makeRoom(digits);
    for (let at = this.length + digits - 1, rest = value | 0; at >= this.length; at--, rest = (rest / 10) | 0)
      this.bytes[at] = ZERO + (rest % 10);
    this.length += digits;
  }

  /** A number below 100, after the byte that sets it apart. */
  addTwoDigits(separator: number, value: number): void {
    this.#makeRoom(3);
    const { bytes, length } = this;
    bytes[length] = separator;
    bytes[length + 1] = ZERO + ((value / 10) | 0);
    bytes[length + 2] = ZERO + (value % 10);
    this.length += 3;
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
