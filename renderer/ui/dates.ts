const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const INSTANTS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** A day is the same everywhere; an instant is shown on the user's clock. */
export const displayDate = (date: string): string =>
  (date.includes("T") ? INSTANTS : DAYS).format(new Date(date));
