/** How a text differs from the one that it was meant to be. */
export interface Typo {
  kind: "style" | "insertion" | "deletion" | "swap" | "substitution" | "several";
  /** Where they first differ. */
  at: number;
}

/** Without case and accents, and without spaces or punctuation beside letters. */
export const withoutStyle = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|[\s._'’,-]+(?=\p{L})|(?<=\p{L})[\s._'’,]+/gu, "");

export function typoBetween(typed: string, meant: string): Typo {
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  const endsAlike = (typedFrom: number, meantFrom: number) =>
    typed.slice(at + typedFrom) === meant.slice(at + meantFrom);
  if (withoutStyle(typed) === withoutStyle(meant) && withoutStyle(meant).length > 1)
    return { kind: "style", at };
  if (endsAlike(1, 0)) return { kind: "insertion", at };
  if (endsAlike(0, 1)) return { kind: "deletion", at };
  if (endsAlike(2, 2) && typed[at] === meant[at + 1] && typed[at + 1] === meant[at])
    return { kind: "swap", at };
  return { kind: endsAlike(1, 1) || isReplacedThroughout(typed, meant) ? "substitution" : "several", at };
}

/** One character replaced throughout is one typo: a broken key, or a careless search-and-replace. */
export function isReplacedThroughout(typed: string, meant: string): boolean {
  let at = 0;
  while (at < meant.length && typed[at] === meant[at]) at++;
  return at < Math.min(typed.length, meant.length) && meant.replaceAll(meant[at], () => typed[at]) === typed;
}

const SHORTEST_WORD = 4;

/** Whether a text could hardly be a value in its own right, as `B-52H` beside `B-52G` or `Class C` beside `Class A` could. */
export function isPlainTypo(typed: string, meant: string, { kind, at }: Typo): boolean {
  if (kind === "style") return true;
  if (kind === "several") return false;
  const isLetter = (character = "") => /\p{L}/u.test(character);
  const addsLetter = kind !== "deletion" && kind !== "swap" && isLetter(typed[at]);
  const breaksNumber =
    addsLetter && !isLetter(meant[at]) && /\d/.test(typed[at + 1] ?? "") && /\d/.test(typed[at - 1] ?? "");
  const breaksCase =
    addsLetter && /\p{Ll}/u.test(typed[at]) && !/\p{Ll}/u.test(meant) && /\p{Lu}/u.test(meant);
  const word = `${/\p{L}*$/u.exec(meant.slice(0, at))}${/^\p{L}*/u.exec(meant.slice(at))}`;
  const keepsDigits = typed.replace(/\D/g, "") === meant.replace(/\D/g, "");
  return (
    breaksNumber || breaksCase || (word.length >= SHORTEST_WORD && keepsDigits && !/^[IVX]+$/.test(word))
  );
}

/** A letter dropped, added or swapped amid a word. Other beginnings, endings and letters make other words. */
export function isSlipWithin(word: string, meant: string): boolean {
  const { kind, at } = typoBetween(word, meant);
  return kind !== "substitution" && at > 1 && at < meant.length - 2;
}
