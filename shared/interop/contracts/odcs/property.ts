import { quote } from "../../../basics/wording.ts";
import { isNumeric } from "../../../parse/types.ts";
import { datesIn, javaPieces, MOMENT_NOUNS, ZONE } from "../dates.ts";
import {
  demandLengths,
  demandLimits,
  demandOneOf,
  demandPattern,
  demandType,
  demandValue,
  type Limits,
  on,
  satisfying,
} from "../demands.ts";
import type { PlanDraft } from "../draft.ts";
import { type Field, type Notation, nameSql, numberOf } from "../field.ts";
import { demandUnique } from "../keys.ts";
import { TEXT_FORMATS } from "../patterns.ts";
import { Options, type Property } from "./document.ts";

/** Assay reads `$5`, `12%` and `(7)` as numbers, but no system that keeps to a contract does. */
const BARE_NUMBER = String.raw`\s*[+-]?[\d.,'’\p{Zs}]+(?:[Ee][+-]?\d+)?\s*`;
const ZONED_TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?${ZONE}?`;

const TYPES = new Map<string | undefined, Notation>([
  [undefined, { noun: "a value" }],
  ["string", { noun: "text", type: "text" }],
  ["integer", { noun: "a whole number", type: "integer", shape: BARE_NUMBER, mustRead: true }],
  ["number", { noun: "a number", type: "decimal", shape: BARE_NUMBER, mustRead: true }],
  ["boolean", { noun: "true or false", type: "boolean", mustRead: true }],
  ...(["date", "time", "timestamp"] as const).map(
    (type) => [type, { noun: MOMENT_NOUNS[type], type, mustRead: true }] as const,
  ),
]);

const { base64, ...namedAlike } = TEXT_FORMATS;
const FORMATS = new Map(
  Object.entries({ ...namedAlike, byte: base64, password: {}, binary: {}, f32: {}, f64: {} }),
);
const INTEGER_FORMAT = /^([iu])(8|16|32|64)$/;

export function fieldOf(property: Property, apiVersion: string, draft: PlanDraft): Field {
  const { logicalType, physicalName: name = property.name, logicalTypeOptions } = property;
  const { format } = logicalTypeOptions;
  // Version 3.0 has one type for dates with and without a time.
  const plain = TYPES.get(
    logicalType === "date" && apiVersion.startsWith("v3.0") ? "timestamp" : logicalType,
  );
  if (!plain) {
    draft.skip(`the type ${quote(String(logicalType))} of ${quote(name)}`);
    return { name, missing: [], noun: "a value", isOpaque: true, isObject: logicalType === "object" };
  }
  // Assay's own times of day have no zone.
  if (logicalType === "time" && logicalTypeOptions.timezone && format === undefined)
    return { name, missing: [], noun: plain.noun, type: "text", shape: ZONED_TIME, isOpaque: true };
  const field = { ...plain, name, missing: [], ...(logicalType === "date" && { noun: MOMENT_NOUNS.date }) };
  if (format === undefined || (plain.type === "integer" && INTEGER_FORMAT.test(format))) return field;
  const isMoment = plain.type !== undefined && plain.type in MOMENT_NOUNS;
  const formatted = isMoment ? datesIn(javaPieces(format), draft) : FORMATS.get(format);
  if (formatted) return { ...field, ...formatted };
  draft.skip(`the format ${quote(format)} of ${quote(name)}`);
  return isMoment ? { ...field, type: "text", mustRead: false, isOpaque: true } : field;
}

export function demandProperty(draft: PlanDraft, field: Field, property: Property): void {
  const options = property.logicalTypeOptions;
  demandType(draft, field, property.tags);
  // Any value reads as text, so this needs only that the column is there.
  if (!field.type && !field.isOpaque)
    draft.add(`${field.name} is there`, on([field], { type: "isType", dataType: "text" }));
  if (property.required) demandValue(draft, field);
  if (property.unique) demandUnique(draft, [field]);
  if (property.enum) demandOneOf(draft, field, property.enum);
  if (options.pattern !== undefined) demandPattern(draft, field, options.pattern, "javascript");
  demandLengths(draft, field, options);
  demandLimits(draft, field, limitsOf(options));
  demandMultiple(draft, field, options);
  demandWidth(draft, field, options);
  demandZone(draft, field, options);
  for (const key of Object.keys(options))
    if (!Object.hasOwn(Options.shape, key)) draft.skip(`the option ${quote(key)} of ${quote(field.name)}`);
}

/** In version 3.0 an exclusive limit is a switch on the inclusive one. */
function limitsOf({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Options): Limits {
  const exclusive = (limit: Options["minimum"]) => (limit === false ? undefined : limit);
  return {
    ...(exclusiveMinimum === true
      ? { exclusiveMinimum: minimum }
      : { minimum, exclusiveMinimum: exclusive(exclusiveMinimum) }),
    ...(exclusiveMaximum === true
      ? { exclusiveMaximum: maximum }
      : { maximum, exclusiveMaximum: exclusive(exclusiveMaximum) }),
  };
}

function demandMultiple(draft: PlanDraft, field: Field, { multipleOf }: Options): void {
  if (multipleOf === undefined) return;
  // A column with an exponent in it holds doubles, whose text is the decimal that was meant.
  const exact = nameSql(field.name) + (field.type === "decimal" ? "::VARCHAR::DECIMAL(38, 18)" : "");
  const demand = satisfying(field, `${exact} % ${numberOf(multipleOf)} = 0`);
  if (field.type && isNumeric(field.type)) draft.add(`${field.name} is a multiple of its step`, demand);
  else draft.skip(`the multipleOf of ${quote(field.name)}`);
}

function demandWidth(draft: PlanDraft, field: Field, { format = "" }: Options): void {
  const [, sign, bits] = INTEGER_FORMAT.exec(format) ?? [];
  if (!bits || field.type !== "integer") return;
  const size = 2n ** BigInt(bits);
  const lowest = sign === "i" ? -size / 2n : 0n;
  const fits = `${nameSql(field.name)} BETWEEN ${lowest} AND ${lowest + size - 1n}`;
  draft.add(`${field.name} fits ${format}`, satisfying(field, fits));
}

function demandZone(draft: PlanDraft, field: Field, { timezone, defaultTimezone = "UTC" }: Options): void {
  const demand = on([field], { type: "matchesPattern", pattern: `.*:.*${ZONE}` });
  if (timezone) draft.add(`${field.name} has a time zone`, demand);
  else if (!/^(?:Etc\/)?UTC$/.test(defaultTimezone))
    draft.skip(`the default time zone of ${quote(field.name)}`);
}
