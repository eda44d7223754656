import { isoDate } from "../parse/calendar.ts";

const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const INSTANTS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** A date as the window gives it. A day is the same everywhere; an instant is shown on the user's clock. */
export const localDate = (date: string): string =>
  (date.includes("T") ? INSTANTS : DAYS).format(new Date(date));

/** The day that `localDate` shows, as `2026-03-01`. */
export function dayOf(date: string): string {
  if (!date.includes("T")) return date;
  const instant = new Date(date);
  return isoDate(instant.getTime() - instant.getTimezoneOffset() * 60_000);
}
