// Contracts write patterns for XML Schema or for JavaScript, and rules run them in RE2.

const PIECE = /\\u[\da-f]{4}|\\p\{Is|\\.|\(\?<?[=!]|-\[|./gis;
const BEYOND_RE2 = /^(?:\\[1-9kcCiI]|\\[pP]\{Is|\(\?<?[=!])$/;

/** In XML Schema these reach beyond ASCII. Each is given as the inside of a class. */
const XML_CLASSES: Record<string, string> = {
  "\\d": String.raw`\p{Nd}`,
  "\\D": String.raw`\P{Nd}`,
  "\\w": String.raw`\pL\pM\pN\pS`,
  "\\W": String.raw`\pP\pZ\pC`,
};

/** The same pattern for RE2, unless it looks around, refers back or subtracts classes. */
export function inRe2(pattern: string, dialect: "xml" | "javascript"): string | undefined {
  let [written, isInClass] = ["", false];
  for (const [piece] of pattern.matchAll(PIECE)) {
    const isSubtraction = dialect === "xml" && isInClass && piece === "-[";
    if (isSubtraction || BEYOND_RE2.test(piece)) return undefined;
    const members = dialect === "xml" ? XML_CLASSES[piece] : undefined;
    if (members) written += isInClass ? members : `[${members}]`;
    else written += piece.replace(/^\\u(.{4})$/, "\\x{$1}");
    if (/^-?[[\]]$/.test(piece)) isInClass = piece.endsWith("[");
  }
  return written;
}

const HEX = "[0-9a-fA-F]";
const BASE64 = "[A-Za-z0-9+/]";
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?";

/** The formats of text that have a name. */
export const TEXT_FORMATS = {
  email: { noun: "an email address", shape: String.raw`[^@\s]+@[^@\s.]+(?:\.[^@\s.]+)+` },
  uri: { noun: "a URI", shape: String.raw`[A-Za-z][A-Za-z0-9+.-]*:[^\s<>"{}|\\^]*` },
  uuid: { noun: "a UUID", shape: `${HEX}{8}(?:-${HEX}{4}){3}-${HEX}{12}` },
  base64: { noun: "in Base64", shape: `(?:${BASE64}{4})*(?:${BASE64}{2}==|${BASE64}{3}=)?` },
  hostname: { noun: "a host name", shape: String.raw`${LABEL}(?:\.${LABEL})*` },
  ipv4: { noun: "an IPv4 address", shape: String.raw`${OCTET}(?:\.${OCTET}){3}` },
};
