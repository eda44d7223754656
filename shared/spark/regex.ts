import { quote } from "../basics/wording.ts";
import { noSql } from "./sql.ts";

// RE2 and Java share most of their syntax, but not what `.`, `$`, `\s`, `\b` and brackets within a class mean.
// A pattern is written anew piece by piece, and a piece that is not known to mean the same is refused.

const SPACE = "\\t\\n\\f\\r\\x20";
const BOUNDARY = "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
const SETS: Record<string, string> = { "\\s": `[${SPACE}]`, "\\S": `[^${SPACE}]` };
const ANCHORS: Record<string, string> = { "\\b": BOUNDARY, "\\B": `(?!${BOUNDARY})`, "^": "\\A", $: "\\z" };
const POSIX: Record<string, string> = {
  alpha: "a-zA-Z",
  alnum: "a-zA-Z0-9",
  digit: "0-9",
  lower: "a-z",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
  word: "\\w",
  space: "\\t-\\r\\x20",
  blank: "\\t\\x20",
  punct: "\\p{Punct}",
};

const ESCAPE = /\\(?:[pP](?:\{\w+\}|\w)|x\{\w+\}|x\w\w|.)/su.source;
const IN_CLASS = new RegExp(`\\[:\\^?\\w+:\\]|${ESCAPE}|.`, "gsu");
const PIECES = new RegExp(
  [
    /(?<set>\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\\\]])*\])/su.source,
    /(?<repeat>(?:[*+?]|\{\d+(?:,\d*)?\})\??)/u.source,
    /(?<open>\((?:\?(?::|P?<\w+>))?)/u.source,
    ESCAPE,
    ".",
  ].join("|"),
  "gsu",
);
const SAME_ESCAPE = /^\\(?:[dDwWtnrfa]|[ -/:-@[-`{-~]|x\{\w+\}|x\w\w|[pP](?:[LMNPSZ]|\{[LMNPSZ][a-z]?\}))$/;
/** RE2 repeats nothing more often. */
const MAX_REPEATS = 1000;

/** A user's pattern, in RE2's syntax, as Java's pattern of the same meaning. */
export function javaPattern(pattern: string): string {
  const refuse = (piece: string) => noSql(`In the pattern ${quote(pattern)}, ${quote(piece)}`);
  const [opening = "", flags = ""] = /^\(\?([is]+)\)/.exec(pattern) ?? [];
  const ignoresCase = flags.includes("i");
  const character = (piece: string) => {
    if (piece in SETS) return SETS[piece];
    // Without regard to case, the two fold the classes of Unicode differently.
    if (SAME_ESCAPE.test(piece) && !(ignoresCase && /^\\p/i.test(piece))) return piece;
    if ([...piece].length > 1 || piece === "\\") throw refuse(piece);
    return /[ -/:-@[-`{-~]/.test(piece) ? `\\${piece}` : piece;
  };
  const set = (piece: string) => {
    const start = piece.startsWith("[^") ? "[^" : "[";
    const members = piece.slice(start.length, -1).match(IN_CLASS) ?? [];
    const written = members.map((member, at) => {
      if (member.startsWith("[:")) return POSIX[member.slice(2, -2)] ?? character(member);
      const isSet = (other: string) => /^(?:\\[dwsp]|\[:)/i.test(other);
      const isRange = member === "-" && at > 0 && at < members.length - 1 && !isSet(members[at - 1]);
      if (!isRange) return character(member);
      if (members[at - 1] === "-" || members[at - 2] === "-" || members[at + 1] === "-") throw refuse(piece);
      return "-";
    });
    return `${start}${written.join("")}]`;
  };

  let [canRepeat, depth] = [false, 0];
  const pieces = Array.from(pattern.slice(opening.length).matchAll(PIECES), ({ 0: piece, groups = {} }) => {
    const isTooOften = groups.repeat && piece.match(/\d+/g)?.some((times) => Number(times) > MAX_REPEATS);
    depth += Number(groups.open !== undefined) - Number(piece === ")");
    if ((groups.repeat && !canRepeat) || isTooOften || piece === "[" || depth < 0) throw refuse(piece);
    canRepeat = !groups.repeat && !groups.open && piece !== "|";
    if (groups.set) return set(piece);
    if (groups.open) return "(?:";
    if (groups.repeat || /^(?:[|)]|\\[Az])$/.test(piece)) return piece;
    if (piece === ".") return flags.includes("s") ? "(?s:.)" : "[^\\n]";
    return ANCHORS[piece] ?? character(piece);
  });
  if (depth > 0) throw refuse("(");
  return `(?${ignoresCase ? "iu" : ""}:${pieces.join("")})`;
}

/** One of Assay's own patterns. Java's `$` would also match before a last line break. */
export const ownPattern = ({ source, ignoreCase }: RegExp): string =>
  (ignoreCase ? "(?iu)" : "") + source.replace(/\$$/, "\\z");
