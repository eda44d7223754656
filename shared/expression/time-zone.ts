import { UserError } from "../basics/errors.ts";
import type { Part } from "./part.ts";

// `AT TIME ZONE` becomes a call of a built-in function, since only native DuckDB knows the zones.

/** Where the last value starts, with its casts and subscripts, or the type before a literal. */
export function startOfLastValue(parts: readonly Part[]): number {
  let at = parts.length - 1;
  for (;;) {
    const before = parts[at - 1];
    if (before?.kind === "symbol" && (before.text === "::" || before.text === ".")) at -= 2;
    else if (parts[at]?.kind === "group" && parts[at].text === "[") at--;
    else
      return Math.max(
        0,
        before?.kind === "word" && /^(?:date|timestamp(?:tz)?)$/i.test(before.text) ? at - 1 : at,
      );
  }
}

/** What gives an instant, where everything else gives the time on a local clock. */
const INSTANTS = /^(?:to_timestamp|now|(?:get_)?current_timestamp|timestamptz|to_utc_timestamp)$/i;

/** `AT TIME ZONE` turns an instant into that zone's local time, and a local time into the instant. */
export function inTimeZone(value: Part[], zone: Part[]): Part {
  const isInstant = (parts: readonly Part[]): boolean =>
    parts.length === 1 && parts[0].kind === "group"
      ? isInstant(parts[0].parts)
      : INSTANTS.test(parts[parts.length - 1].text) ||
        (parts[0].kind === "word" && INSTANTS.test(parts[0].text));
  const holdsInstant = (part: Part): boolean =>
    part.kind === "group"
      ? part.parts.some(holdsInstant)
      : part.kind === "string"
        ? /%z/i.test(part.text)
        : part.kind !== "column" &&
          (INSTANTS.test(part.text) ||
            (part.kind === "call" &&
              part.text !== "from_utc_timestamp" &&
              part.args.flat().some(holdsInstant)));
  if (!isInstant(value) && value.some(holdsInstant))
    throw new UserError(
      "Say which way to convert: write from_utc_timestamp(time, 'zone') or to_utc_timestamp(time, 'zone').",
    );
  return {
    kind: "call",
    text: isInstant(value) ? "from_utc_timestamp" : "to_utc_timestamp",
    args: [value, zone],
  };
}
