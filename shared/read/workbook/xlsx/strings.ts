import { ByteList } from "../../byte-list.ts";
import { nameOf, XmlScanner } from "./xml.ts";

const [ITEM, TEXT, PHONETIC] = ["si", "t", "rPh"].map(nameOf);

/** Texts end to end, each joined from its runs of rich text. */
export class Texts {
  readonly list = new ByteList();
  #isPhonetic = false;

  /** Takes any tag within a string. The guides to pronunciation of East Asian editions are no part of it. */
  take(xml: XmlScanner): void {
    if (xml.tag === ~TEXT && !this.#isPhonetic) this.add(xml);
    else if (xml.tag === PHONETIC) this.#isPhonetic = !xml.isEmpty;
    else if (xml.tag === ~PHONETIC) this.#isPhonetic = false;
  }

  /** Adds the text before the tag. */
  add(xml: XmlScanner): void {
    if (xml.isPlain) this.list.add(xml.buffer.bytes, xml.textStart, xml.textEnd);
    else this.list.addText(xml.text());
  }
}

/** The texts that cells refer to by number. Each lies from its offset to the next. */
export interface SharedStrings {
  view: DataView;
  offsets: number[];
}

export async function sharedStringsOf(chunks: AsyncIterable<Uint8Array>): Promise<SharedStrings> {
  const [xml, texts, offsets] = [new XmlScanner(), new Texts(), [0]];
  function takeTags() {
    while (xml.next()) {
      if (xml.tag === ~ITEM || (xml.tag === ITEM && xml.isEmpty)) offsets.push(texts.list.length);
      else texts.take(xml);
    }
  }
  for await (const _ of xml.feed(chunks)) takeTags();
  return { view: texts.list.view, offsets };
}
