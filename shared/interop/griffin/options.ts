import * as z from "zod";
import { ReadSettings } from "../../read/settings.ts";
import { javaPieces } from "../contracts/dates.ts";
import { encodingNamed } from "../encodings.ts";

/** Griffin writes a switch as `true` or as `"true"`. */
export const Switch = z.union([z.boolean(), z.stringbool()]);

const Delimiter = z
  .string()
  .regex(/^(?:[^"\r\n\u0080-\uFFFF]|\\t)$/, "must be one ASCII character")
  .transform((written) => written.replace("\\t", "\t"));

/** One of Java's patterns, as one of `strptime`. */
const DateFormat = z
  .string()
  .refine((format) => javaPieces(format).every(Boolean), "has a letter that Assay does not read")
  .transform((format) =>
    javaPieces(format)
      .map((piece) => piece?.strptime)
      .join(""),
  );

const Encoding = z.string().refine(encodingNamed, "must be a known encoding").transform(encodingNamed);

const KNOWN = z
  .object({
    header: Switch,
    inferSchema: Switch,
    delimiter: Delimiter,
    sep: Delimiter,
    quote: ReadSettings.shape.quote,
    escape: ReadSettings.shape.escape,
    comment: ReadSettings.shape.comment,
    nullValue: z.string(),
    dateFormat: DateFormat,
    timestampFormat: DateFormat,
    encoding: Encoding,
    charset: Encoding,
    ignoreLeadingWhiteSpace: Switch,
    ignoreTrailingWhiteSpace: Switch,
    // These three ask for what Assay does anyway.
    multiLine: Switch,
    mergeSchema: Switch,
    mode: z.string().regex(/^permissive$/i, "must be PERMISSIVE"),
  })
  .partial();

const spelt = (key: string) =>
  Object.keys(KNOWN.shape).find((known) => known.toLowerCase() === key.toLowerCase()) ?? key;

/** Spark's options for reading a file, in any case. One that is dropped would change the figures, so any other is refused. */
export const SparkOptions = z
  .record(z.string(), z.unknown())
  .transform((given) => Object.fromEntries(Object.entries(given).map(([key, value]) => [spelt(key), value])))
  .pipe(KNOWN.catchall(z.unknown().refine(() => false, "this option does not run in Assay")));
