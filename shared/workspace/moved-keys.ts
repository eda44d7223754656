import { runKey } from "../history/keys.ts";

/** The random end of a run's key. A move hands it on, so that the run can still be told in an older backup. */
export const lastingPartOf = (key: string): string => key.slice(key.lastIndexOf("-"));

/** The key of a run that is moved: it sorts as the latest revision of its new date. */
export const movedKey = (key: string, date: string, now: Date): string =>
  runKey(date, now).replace(/-[^-]*$/, lastingPartOf(key));
