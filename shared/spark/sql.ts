import { UserError } from "../basics/errors.ts";

/** Each setting that would otherwise let a session change a result. */
export const SETTINGS = Object.entries({
  "spark.sql.ansi.enabled": true,
  "spark.sql.session.timeZone": "UTC",
  "spark.sql.timestampType": "TIMESTAMP_LTZ",
  "spark.sql.caseSensitive": false,
  "spark.sql.parser.escapedStringLiterals": false,
  "spark.sql.parser.quotedRegexColumnNames": false,
  "spark.sql.decimalOperations.allowPrecisionLoss": true,
  "spark.sql.legacy.timeParserPolicy": "CORRECTED",
  "spark.sql.files.ignoreCorruptFiles": false,
  "spark.sql.files.ignoreMissingFiles": false,
}).map(([name, value]) => `SET ${name}=${value}`);

/**
 * A text as a string. Only harmless ASCII is written as it is, so that neither `${…}`, a semicolon nor the encoding
 * of a terminal can change it on the way.
 */
export const literal = (text: string): string =>
  `'${text.replace(/[^ -~]|['"`\\$;]/g, (unit) =>
    unit === "\\" ? "\\\\" : `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )}'`;

export const double = (value: number): string => `${value.toExponential()}D`;

export const and = (...parts: string[]): string => joined(parts, "AND", "true");
export const or = (...parts: string[]): string => joined(parts, "OR", "false");

function joined(parts: string[], operator: string, neutral: string): string {
  const telling = parts.filter((part) => part !== neutral);
  return telling.length > 0 ? `(${telling.join(` ${operator} `)})` : neutral;
}

/** NULL unless the condition is true. */
export const when = (condition: string, value: string): string => `CASE WHEN ${condition} THEN ${value} END`;

/** For a pattern in Java's syntax. */
export const finds = (text: string, pattern: string): string => `(${text} RLIKE ${literal(pattern)})`;
export const fits = (text: string, pattern: string): string => finds(text, `\\A(?:${pattern})\\z`);

/** White space as JavaScript's `trim` has it. The pattern is slow, and most texts are told by their first byte. */
export const isBlankSql = (text: string): string =>
  and(
    or(`${text} < '!'`, `${text} > '~'`),
    fits(text, "[\\t-\\r \\u00a0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000\\ufeff]*"),
  );

export const noSql = (what: string): UserError =>
  new UserError(`${what} has no SQL of the same meaning, so it cannot run on Spark.`);
