import { likely } from "../../findings/detection.ts";
import { rowsIn } from "../../profile/basic.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import { type Detector, faultsAmong } from "./fault.ts";

const ENTITY =
  /&(?:[a-zA-Z]{2,6}(?:acute|grave|circ|uml|tilde|cedil|slash|ring|lig|quo|dash)|[a-zA-Z](?:acute|grave|circ|uml|tilde|cedil|slash|ring)|amp|lt|gt|quot|apos|nbsp|[mn]dash|#\d{2,6}|#x[\da-f]{2,5});/g;
const TAG = /<\/(?:a|b|i|u|p|em|strong|span|div|font|sup|sub)>|<br ?\/?>/i;
const NAMED: Partial<Record<string, string>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
};
/** With tags in more of its rows than this, a column holds HTML on purpose. */
const MAX_TAGGED = 0.05;

/** Entities and tags that were left in text copied from a web page. */
export const markup: Detector = {
  kind: "garbled",
  subject: "markup",
  importance: "medium",
  phrase: () => ["holds leftovers of HTML", "hold leftovers of HTML"],
  find({ column }) {
    if (column.kind === "url") return new Map();
    const suspects = codesByOutline(column.outlines, (outline) => /&#?[Xx0]+;|<\/?[Xx]+ ?\/?>/.test(outline));
    const tagged = suspects.filter((code) => TAG.test(column.texts.at(code)));
    if (rowsIn(column, tagged) > MAX_TAGGED * column.present) return new Map();
    return faultsAmong(column, suspects, (text) => {
      if (TAG.test(text)) return {};
      const meant = withoutEntities(text);
      return text.search(ENTITY) >= 0 && { suggestion: meant.search(ENTITY) < 0 ? likely(meant) : undefined };
    });
  },
};

export const withoutEntities = (text: string): string =>
  text.replace(ENTITY, (entity) => decoded(entity).replace(/[\u200B\uFEFF]/, ""));

function decoded(entity: string): string {
  const name = entity.slice(1, -1);
  return name.startsWith("#")
    ? String.fromCodePoint(Number(name.replace("#", "0")))
    : (NAMED[name] ?? entity);
}
