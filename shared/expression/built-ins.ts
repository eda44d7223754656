import { UserError } from "../basics/errors.ts";
import { parseJson } from "../basics/json.ts";
import { memoize } from "../basics/lists.ts";
import { quote } from "../basics/wording.ts";
import { DAY, HOUR, isoTimestamp } from "../parse/calendar.ts";
import { readTimestamp } from "../parse/timestamp.ts";
import type { UserFunction } from "./scripts.ts";

/** A function that only native DuckDB has, written here so that both builds have it. */
export interface BuiltIn extends Omit<UserFunction, "code"> {
  /** Gives the function for one batch of calls. */
  prepare(): (...args: string[]) => string | boolean;
}

/** Zones change their offset on a quarter of an hour, so one look-up serves all of that time. */
const OFFSET_STEP = HOUR / 4;

/** For a zone, how far its clocks are ahead of UTC at an instant. */
function offsetsIn(timeZone: string): (instant: number) => number {
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  } catch {
    throw new UserError(`${quote(timeZone)} is no time zone. Name one such as 'Europe/Paris'.`);
  }
  const offsetAt = memoize((step: number) => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([-+])(\d+):(\d+)(?::(\d+))?/.exec(format.format(step * OFFSET_STEP)) ?? [];
    return (sign === "-" ? -1000 : 1000) * ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds));
  });
  return (instant) => offsetAt(Math.floor(instant / OFFSET_STEP));
}

const zoneFunction = (
  name: string,
  convert: (time: number, offsetAt: (instant: number) => number) => number,
): BuiltIn => ({
  name,
  parameters: [
    { name: "time", type: "timestamp" },
    { name: "zone", type: "text" },
  ],
  returns: "timestamp",
  prepare() {
    const offsets = memoize(offsetsIn);
    return (time, zone) => isoTimestamp(convert(readTimestamp(time), offsets(zone)));
  },
});

const BUILT_INS: BuiltIn[] = [
  zoneFunction("from_utc_timestamp", (instant, offsetAt) => instant + offsetAt(instant)),
  // As in DuckDB, a time that occurs twice is the later one, and one that is skipped has the offset from before.
  zoneFunction("to_utc_timestamp", (local, offsetAt) => {
    const later = offsetAt(local + DAY);
    return local - (offsetAt(local - later) === later ? later : offsetAt(local - DAY));
  }),
  {
    name: "json_valid",
    parameters: [{ name: "text", type: "text" }],
    returns: "boolean",
    prepare: () => (text) => parseJson(text) !== undefined,
  },
];

export const findBuiltIn = (name: string): BuiltIn | undefined =>
  BUILT_INS.find((builtIn) => builtIn.name === name.toLowerCase());
