import { escapeRegExp } from "../../../basics/pattern.ts";
import { quote } from "../../../basics/wording.ts";
import { DECIMAL_MARKS } from "../../../parse/number.ts";
import { datesIn, MOMENT_NOUNS, type MomentType, strptimePieces } from "../dates.ts";
import type { PlanDraft } from "../draft.ts";
import type { Notation } from "../field.ts";
import { TEXT_FORMATS } from "../patterns.ts";
import { FieldDescriptor } from "./descriptor.ts";

const DATE = String.raw`\d{4}-\d\d-\d\d`;
const TIME = String.raw`(?:(?:[01]\d|2[0-3]):\d\d:\d\d|24:00:00)`;
const ISO_SHAPES = {
  date: DATE,
  time: TIME,
  timestamp: String.raw`${DATE}T${TIME}(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?`,
};

const SECONDS = String.raw`\d+(?:\.\d+)?S`;
const HOURS = String.raw`T(?:\d+H(?:\d+M)?(?:${SECONDS})?|\d+M(?:${SECONDS})?|${SECONDS})`;
const DAYS = String.raw`(?:\d+Y(?:\d+M)?(?:\d+D)?|\d+M(?:\d+D)?|\d+D)`;
const LONGITUDE = String.raw`[+-]?0*(?:180(?:\.0+)?|(?:1[0-7]\d|\d\d?)(?:\.\d+)?)`;
const LATITUDE = String.raw`[+-]?0*(?:90(?:\.0+)?|[1-8]?\d(?:\.\d+)?)`;

const TEXT: Notation = { noun: "text", type: "text" };
const OPAQUE: Notation = { ...TEXT, isOpaque: true };

/** By type and format, those that have no further options. */
const FIXED: Partial<Record<string, Partial<Notation>>> = {
  "any default": {},
  "string default": {},
  "string email": TEXT_FORMATS.email,
  "string uri": TEXT_FORMATS.uri,
  "string uuid": TEXT_FORMATS.uuid,
  "string binary": TEXT_FORMATS.base64,
  "year default": { noun: "a year", type: "integer", shape: String.raw`-?\d{4,}` },
  "yearmonth default": { noun: "a year and month", shape: String.raw`\d{4}-(?:0[1-9]|1[0-2])` },
  "duration default": { ...OPAQUE, noun: "a duration", shape: `-?P(?:${DAYS}(?:${HOURS})?|${HOURS})` },
  "geopoint default": { ...OPAQUE, noun: "a point", shape: `${LONGITUDE}, ?${LATITUDE}` },
  "geopoint array": {
    ...OPAQUE,
    noun: "a point",
    shape: String.raw`\[\s*${LONGITUDE}\s*,\s*${LATITUDE}\s*\]`,
  },
};

export function notationOf(field: FieldDescriptor, draft: PlanDraft): Notation {
  const known = knownNotation(field, draft);
  const what = field.format === "default" ? `type ${quote(field.type)}` : `format ${quote(field.format)}`;
  if (!known) draft.skip(`the ${what} of ${quote(field.name)}`);
  return (
    known ??
    (field.type === "string" ? TEXT : { ...OPAQUE, isObject: /^(?:object|geojson)$/.test(field.type) })
  );
}

function knownNotation(field: FieldDescriptor, draft: PlanDraft): Notation | undefined {
  switch (field.type) {
    case "integer":
    case "number":
      return numbers(field, draft);
    case "boolean": {
      const shape = [...field.trueValues, ...field.falseValues].map(escapeRegExp).join("|");
      return { ...TEXT, noun: "true or false", shape, synonyms: [field.trueValues, field.falseValues] };
    }
    case "date":
    case "time":
      return moments(field.type, field.format, draft);
    case "datetime":
      return moments("timestamp", field.format, draft);
    case "list":
      return lists(field, draft);
    default: {
      const fixed = FIXED[`${field.type} ${field.format}`];
      return fixed && { ...TEXT, ...fixed };
    }
  }
}

function numberShape({ type, decimalChar, groupChar, bareNumber }: FieldDescriptor): string {
  const whole = groupChar ? String.raw`\d+(?:${escapeRegExp(groupChar)}\d+)*` : String.raw`\d+`;
  const point = escapeRegExp(decimalChar);
  const fractional = String.raw`(?:${whole}(?:${point}\d*)?|${point}\d+)(?:[Ee][+-]?\d+)?`;
  const bare = `[+-]?${type === "integer" ? whole : fractional}`;
  const withAffixes = bareNumber ? bare : String.raw`\D*${bare}\D*`;
  return type === "integer" ? withAffixes : `${withAffixes}|(?i:NaN|-?INF)`;
}

function numbers(field: FieldDescriptor, draft: PlanDraft): Notation {
  const { groupChar, bareNumber } = field;
  const isWhole = field.type === "integer";
  const written = { noun: isWhole ? "a whole number" : "a number", shape: numberShape(field) };
  const type = isWhole ? "integer" : "decimal";
  const isReadable = bareNumber && /^[.,' ]?$/.test(groupChar);
  if (isReadable && isWhole && !/[.,]/.test(groupChar)) return { ...written, type };
  const decimal = DECIMAL_MARKS.find((mark) => (isWhole ? mark !== groupChar : mark === field.decimalChar));
  return isReadable && decimal && draft.adopts({ decimal })
    ? { ...written, type, decimal }
    : { ...OPAQUE, ...written };
}

function moments(type: MomentType, format: string, draft: PlanDraft): Notation | undefined {
  const read = { noun: MOMENT_NOUNS[type], type, mustRead: true };
  if (format === "default") return { ...read, shape: ISO_SHAPES[type] };
  if (format === "any") return read;
  return format.includes("%") ? datesIn(strptimePieces(format.replace(/^fmt:/, "")), draft) : undefined;
}

function lists({ name, itemType, delimiter }: FieldDescriptor, draft: PlanDraft): Notation | undefined {
  if (itemType === "string") return OPAQUE;
  const item = FieldDescriptor.parse({ name, type: itemType });
  const shape = itemType === "number" ? numberShape(item) : knownNotation(item, draft)?.shape;
  if (!shape) return undefined;
  return {
    ...OPAQUE,
    noun: "a list of its type",
    shape: `(?:${shape})(?:${escapeRegExp(delimiter)}(?:${shape}))*`,
  };
}
