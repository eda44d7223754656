import { SSF } from "@e965/xlsx";
import { UserError } from "../../../basics/errors.ts";
import { memoize } from "../../../basics/lists.ts";
import type { Entry } from "../../archive.ts";
import { enforce } from "../../limits.ts";
import { type DateSystem, type NumberWriter, numberWriter } from "../numbers.ts";
import { DAMAGED, damagedSheet, type Workbook } from "../workbook.ts";
import { SheetReader } from "./sheet.ts";
import { sharedStringsOf } from "./strings.ts";
import { nameOf, unescaped, XmlScanner } from "./xml.ts";

/** The built-in formats of East Asian editions, which a file names only by their ids. */
const isLocalDate = (id: number) => (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);
const isLocalTime = (id: number) => id >= 32 && id <= 35;
const [DATE_ID, TIME_ID] = [14, 21];
/** SheetJS adds the formats of each workbook that it reads to this table, so it is copied before any. */
const BUILT_IN: Partial<Record<number, string>> = { ...SSF.get_table() };

/** Reads what all sheets share. A sheet itself is unpacked only as far as it is read. */
export async function openXlsx(entries: Entry[]): Promise<Workbook> {
  const parts = new Map(entries.map((entry) => [entry.name.replaceAll("\\", "/").toLowerCase(), entry]));
  const bookPath = [...parts.keys()].find((path) => /^xl\/workbook[^/]*\.xml$/.test(path)) ?? "";
  const book = await elementsOf(parts.get(bookPath), {
    sheet: ["name", "state", "id"],
    workbookPr: ["date1904"],
  });
  if (book.sheet.length === 0) throw new UserError(DAMAGED);
  const { Relationship: relations } = await elementsOf(parts.get(`xl/_rels/${bookPath.slice(3)}.rels`), {
    Relationship: ["Id", "Type", "Target"],
  });
  const targets = new Map(relations.map(([id, , target]) => [id, target]));
  const partAt = (target: string) =>
    parts.get(target.toLowerCase().replace(/^(?:\.*\/)*(?:xl\/)?/, "xl/")) ??
    parts.get(target.toLowerCase().replace(/^(?:\.*\/)*/, ""));
  const partOfType = (type: string) =>
    partAt(relations.find(([, url]) => url?.endsWith(`/${type}`))?.[2] ?? `${type}.xml`);

  const dateSystem = book.workbookPr.some(([is1904]) => is1904 === "1" || is1904 === "true") ? 1904 : 1900;
  const writers = await writersOf(partOfType("styles"), dateSystem);
  const strings = await sharedStringsOf(xmlOf(partOfType("sharedStrings"), "workbookSize"));
  const sheets = book.sheet.map(([name = "", state = "visible", id], at) => ({
    name: unescaped(name),
    isHidden: /hidden/i.test(state),
    part: partAt(targets.get(id) ?? `worksheets/sheet${at + 1}.xml`),
  }));
  return {
    format: "xlsx",
    sheets,
    async *fill(name, grid) {
      const part = sheets.find((sheet) => sheet.name === name)?.part;
      if (!part) throw damagedSheet(name);
      const reader = new SheetReader(name, grid, { strings, writers, dateSystem });
      for await (const size of reader.xml.feed(xmlOf(part, "sheetSize"))) {
        reader.takeTags();
        yield Math.min(1, size / part.size);
      }
      if (!reader.isWhole) throw damagedSheet(name);
    },
  };
}

/** For each style, how its numbers are written. */
async function writersOf(styles: Entry | undefined, dateSystem: DateSystem): Promise<NumberWriter[]> {
  const found = await elementsOf(styles, {
    "numFmts numFmt": ["numFmtId", "formatCode"],
    "cellXfs xf": ["numFmtId"],
  });
  const defined = new Map(found["numFmts numFmt"].map(([id, code]) => [Number(id), code]));
  const writerOf = memoize((id: number) => {
    const builtIn = BUILT_IN[isLocalDate(id) ? DATE_ID : isLocalTime(id) ? TIME_ID : id];
    return numberWriter(unescaped(defined.get(id) ?? builtIn ?? "General"), dateSystem);
  });
  return found["cellXfs xf"].map(([id]) => writerOf(Number(id ?? 0)));
}

/** Some attributes of each element of some names. “a b” stands for a `b` within an `a`. */
async function elementsOf<Path extends string>(part: Entry | undefined, wanted: Record<Path, string[]>) {
  const kinds = Object.entries<string[]>(wanted).map(([path, attributes]) => {
    const [tag, parent] = path.split(" ").map(nameOf).reverse();
    const found: (string | undefined)[][] = [];
    return { path, tag, parent, isWithin: parent === undefined, attributes: attributes.map(nameOf), found };
  });
  const xml = new XmlScanner();
  for await (const _ of xml.feed(xmlOf(part, "workbookSize"))) {
    while (xml.next()) {
      for (const kind of kinds) {
        if (xml.tag === kind.parent || ~xml.tag === kind.parent) kind.isWithin = xml.tag > 0 && !xml.isEmpty;
        else if (xml.tag === kind.tag && kind.isWithin)
          kind.found.push(kind.attributes.map((name) => xml.attribute(name)));
      }
    }
  }
  const byPath = Object.fromEntries(kinds.map(({ path, found }) => [path, found]));
  return byPath as Record<Path, (string | undefined)[][]>;
}

/** A part as UTF-8. The format allows UTF-16 too, with a byte order mark. */
async function* xmlOf(
  part: Entry | undefined,
  limit: "workbookSize" | "sheetSize",
): AsyncGenerator<Uint8Array> {
  if (!part) return;
  enforce(limit, part.size);
  let decoder: TextDecoder | false | undefined;
  for await (const chunk of part.chunks()) {
    decoder ??= chunk[0] >= 0xfe && new TextDecoder(chunk[0] === 0xfe ? "utf-16be" : "utf-16le");
    yield decoder ? new TextEncoder().encode(decoder.decode(chunk, { stream: true })) : chunk;
  }
}
