const QUOTED_LENGTH = 48;
const LISTED_ITEMS = 6;

/** Groups thousands, and rounds to about six digits but keeps a large amount's cents. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e21 || (size > 0 && size < 1e-6)) return Number(value.toPrecision(4)).toExponential();
  const rounded = size >= 1e4 ? Number(value.toFixed(size >= 1e13 ? 0 : 2)) : Number(value.toPrecision(6));
  return String(rounded).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** A share from 0 to 1. Only none is shown as 0%, and only all as 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return "under 0.1%";
  const tenths = share < 1 ? Math.min(999, Math.round(share * 1000)) : Math.round(share * 1000);
  return `${formatNumber(tenths / 10)}%`;
}

export const plural = (amount: number, one: string, many: string): string => (amount === 1 ? one : many);

export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${formatNumber(amount)} ${plural(amount, one, many)}`;

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : text;

/** Writes line breaks, control codes and invisible characters as visible text. */
export const visible = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\u00A0\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF]/gu,
    (hidden) =>
      hidden === "\n" ? "⏎" : `‹U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`,
  );

/** The user's text inside a sentence. */
export const quote = (text: string): string => `“${visible(shorten(text, QUOTED_LENGTH))}”`;

/** “a, b and c”, or “a, b and 12 more” when there are too many to read. */
export function list(items: readonly string[], joiner = "and", most = LISTED_ITEMS): string {
  const shown =
    items.length > most
      ? [...items.slice(0, most - 1), `${formatNumber(items.length - most + 1)} more`]
      : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}` : shown.join("");
}

export const quoteAll = (texts: readonly string[], joiner = "and"): string => list(texts.map(quote), joiner);

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
