import { midnight } from "../parse/calendar.ts";

// How version 0.1 read a file's name. It must stay as it is, whatever file-name.ts comes to read.

const EXTENSION = /(?:\.[a-z][a-z0-9]{0,6})?(?:\.gz)?$/i;
const CLOCK = String.raw`(?:[T_ -](?:[01]\d|2[0-3])[-:.]?[0-5]\d(?:[-:.]?[0-5]\d)?Z?)?`;
const DATES = [
  String.raw`(?<year>(?:19|20)\d\d)([-_. ]?)(?<month>\d\d)\2(?<day>\d\d)${CLOCK}`,
  String.raw`(?<day>\d\d)\.(?<month>\d\d)\.(?<year>(?:19|20)\d\d)`,
  String.raw`(?<year>(?:19|20)\d\d)[-_.]?(?<month>\d\d)(?![-_.]\d\d(?!\d))`,
].map((date) => new RegExp(String.raw`(?<!\d)${date}(?!\d)`, "g"));
const COUNTER = /(?:\s*\(\d+\)|[-_ .]+(?:v?\d+|copy))+$/i;
const LONGEST_NAME = 255;

const isDate = ({ groups: { year, month, day = "1" } = {} }: RegExpMatchArray) =>
  !Number.isNaN(midnight(Number(year), Number(month), Number(day)));

/** The dataset that version 0.1 put a file into, unless the user chose another. */
export function releasedDatasetOf(fileName: string): string {
  const stem = fileName.slice(0, LONGEST_NAME).normalize().replace(EXTENSION, "");
  const date = DATES.flatMap((pattern) => [...stem.matchAll(pattern)]).find(isDate);
  const undated = date ? stem.slice(0, date.index) + stem.slice(date.index + date[0].length) : stem;
  return (
    undated
      .replace(/\(\)|\[\]/g, "")
      .replace(/([-_ .])[-_ .]+/g, "$1")
      .replace(/^[-_ .]+|[-_ .]+$/g, "")
      .replace(COUNTER, "") || "data"
  );
}
