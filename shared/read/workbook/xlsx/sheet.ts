import { utils } from "@e965/xlsx";
import { readTimestamp } from "../../../parse/timestamp.ts";
import type { Grid } from "../grid.ts";
import { type DateSystem, type NumberWriter, plain, serialOf } from "../numbers.ts";
import { damagedSheet } from "../workbook.ts";
import { plainKind, wholeNumberIn } from "./digits.ts";
import { type SharedStrings, Texts } from "./strings.ts";
import { nameOf, XmlScanner } from "./xml.ts";

const [DATA, ROW, CELL, VALUE, FORMULA, INLINE] = ["sheetData", "row", "c", "v", "f", "is"].map(nameOf);
const [MERGE, RANGE, REFERENCE, STYLE, TYPE] = ["mergeCell", "ref", "r", "s", "t"].map(nameOf);
/** Types go by their first letters, but for `str`, a formula's text. */
const [NUMBER, SHARED, BOOLEAN, DATE, RESULT] = new TextEncoder().encode("nsbdr");

interface Book {
  strings: SharedStrings;
  /** By style. */
  writers: NumberWriter[];
  dateSystem: DateSystem;
}

/** Puts the cells of a sheet's XML in a grid. A text goes in as its bytes, and so do most numbers. */
export class SheetReader {
  readonly xml = new XmlScanner();
  readonly #texts = new Texts();
  /** The first tag has been closed. */
  isWhole = false;
  #root = 0;
  #isInData = false;
  #rowLine = 0;
  // The open cell.
  #line = 0;
  #position = -1;
  #style = 0;
  #type = NUMBER;
  #lacksResult = false;
  #textStart = 0;

  constructor(
    private readonly name: string,
    private readonly grid: Grid,
    private readonly book: Book,
  ) {}

  takeTags(): void {
    const { xml } = this;
    while (xml.next()) {
      if (this.#isInData) this.#takeData(xml);
      else if (xml.tag === DATA) this.#isInData = !xml.isEmpty;
      else if (xml.tag === MERGE) this.grid.merge(utils.decode_range(xml.attribute(RANGE) ?? "A1"));
      else if (this.#root === 0 || xml.tag === ~this.#root) {
        this.isWhole = xml.isEmpty || this.#root !== 0;
        this.#root ||= xml.tag;
      }
    }
    this.grid.flush();
    this.#texts.list.dropFirst(this.#textStart);
    this.#textStart = 0;
  }

  #takeData(xml: XmlScanner): void {
    const { tag } = xml;
    if (tag === CELL) {
      this.#openCell(xml);
      if (xml.takesDigitsAndEnd()) this.#takeValue(xml);
    } else if (tag === VALUE) this.#lacksResult &&= this.#type !== RESULT;
    else if (tag === ~VALUE) this.#takeValue(xml);
    else if (tag === ~CELL) {
      if (this.#lacksResult) this.grid.markUncalculated(this.#line, this.#position);
    } else if (tag === ROW) this.#openRow(xml);
    else if (tag === FORMULA) this.#lacksResult = true;
    else if (tag === ~INLINE) this.#putText();
    else if (tag === ~DATA) this.#isInData = false;
    else this.#texts.take(xml);
  }

  #openRow({ attributes, names, starts, ends, buffer }: XmlScanner): void {
    this.#rowLine++;
    this.#position = -1;
    for (let at = 0; at < attributes; at++)
      if (names[at] === REFERENCE) this.#rowLine = wholeNumberIn(buffer.bytes, starts[at], ends[at]);
  }

  #openCell({ attributes, names, starts, ends, buffer: { bytes } }: XmlScanner): void {
    this.#line = this.#rowLine;
    this.#position++;
    this.#style = 0;
    this.#type = NUMBER;
    this.#lacksResult = false;
    for (let at = 0; at < attributes; at++) {
      const start = starts[at];
      if (names[at] === REFERENCE) this.#goTo(bytes, start, ends[at]);
      else if (names[at] === STYLE) this.#style = wholeNumberIn(bytes, start, ends[at]);
      else if (names[at] === TYPE) this.#type = bytes[ends[at] - start === 3 ? start + 2 : start];
    }
    if (this.#line < 1) throw damagedSheet(this.name);
  }

  #goTo(bytes: Uint8Array, start: number, end: number): void {
    let at = start;
    let column = 0;
    for (; at < end && bytes[at] >= 0x41; at++) column = 26 * column + (bytes[at] & 0x1f);
    if (column > 0) this.#position = column - 1;
    if (column > 0 && at < end) this.#line = wholeNumberIn(bytes, at, end);
  }

  #takeValue(xml: XmlScanner): void {
    const { textStart: start, textEnd: end } = xml;
    if (start === end) return;
    this.#lacksResult = false;
    const { bytes, view } = xml.buffer;
    const { grid } = this;
    const line = this.#line;
    const position = this.#position;
    if (this.#type === SHARED) {
      const { view: strings, offsets } = this.book.strings;
      const whole = wholeNumberIn(bytes, start, end);
      const index = whole < 0 ? Number.parseInt(xml.text(), 10) : whole;
      if (!(index >= 0 && index + 1 < offsets.length)) throw damagedSheet(this.name);
      grid.setBytes(line, position, strings, offsets[index], offsets[index + 1], true);
    } else if (this.#type === NUMBER) {
      const write = this.book.writers[this.#style] ?? plain;
      const kind = write === plain ? plainKind(bytes, start, end) : undefined;
      if (kind) grid.setBytes(line, position, view, start, end);
      else this.#putNumber(xml, write);
      if (kind === "fraction") grid.markFraction(line, position);
    } else if (this.#type === BOOLEAN) grid.setText(line, position, String(/1|true/i.test(xml.text())));
    else if (this.#type === DATE) this.#putDate(xml.text());
    else {
      this.#texts.add(xml);
      this.#putText();
    }
  }

  #putNumber(xml: XmlScanner, write: NumberWriter): void {
    const whole = wholeNumberIn(xml.buffer.bytes, xml.textStart, xml.textEnd);
    const text = whole < 0 ? xml.text().trim() : undefined;
    const value = text === undefined ? whole : Number(text || Number.NaN);
    if (Number.isFinite(value)) this.grid.setNumber(this.#line, this.#position, write(value));
    else this.grid.setText(this.#line, this.#position, text ?? "");
  }

  /** The strict format stores ISO 8601, and the style still tells a day from its midnight. */
  #putDate(text: string): void {
    const write = this.book.writers[this.#style] ?? plain;
    const serial = write === plain ? undefined : serialOf(readTimestamp(text), this.book.dateSystem);
    this.grid.setText(this.#line, this.#position, serial === undefined ? text : write(serial));
  }

  #putText(): void {
    const { view, length } = this.#texts.list;
    this.grid.setBytes(this.#line, this.#position, view, this.#textStart, length);
    this.#textStart = length;
    this.#lacksResult = false;
  }
}
