import * as z from "zod";
import { Problem } from "../basics/problem.ts";
import { list, quote } from "../basics/wording.ts";
import { closest } from "../parse/distance.ts";

type Issue = z.core.$ZodIssue;
type Path = readonly PropertyKey[];

const MOST_MISTAKES = 5;
const KIND_NAMES: Record<string, string> = {
  array: "a list",
  object: "an object with settings",
  record: "an object",
  string: "text",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
};

/** Parses what the user wrote, or throws one Problem that names each mistake's place and what is allowed there. */
export function parseOrExplain<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  what: string,
): z.output<Schema> {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  const mistakes = result.error.issues.flatMap((issue) =>
    explain(issue, [], (path) => schemaAt(schema, input, path)),
  );
  const shown = [...new Set(mistakes)].slice(0, MOST_MISTAKES);
  throw new Problem(
    `${what} ${shown.length === 1 ? "has a mistake. " : "has mistakes:\n  "}${shown.join("\n  ")}`,
  );
}

const placeOf = (path: Path) =>
  path
    .map((step, at) => (typeof step === "number" ? `[${step}]` : `${at > 0 ? "." : ""}${String(step)}`))
    .join("");

function explain(issue: Issue, outer: Path, lookUp: (path: Path) => z.ZodType | undefined): string[] {
  const path = [...outer, ...issue.path];
  const at = (text: string) => [path.length > 0 ? `${placeOf(path)}: ${text}` : `It ${text}`];
  const here = lookUp(path);
  if (issue.code === "unrecognized_keys") {
    const known = here instanceof z.ZodObject ? Object.keys(here.shape) : [];
    return issue.keys.map((key) => `${placeOf([...path, key])}: no such setting; ${offer(key, known)}`);
  }
  if (issue.code === "invalid_union") {
    if (here === undefined || issue.errors.length > 0) {
      const fitting = issue.errors.find((branch) =>
        branch.some((inner) => inner.path.length > 0 || !/^invalid_(?:type|value)$/.test(inner.code)),
      );
      return (
        fitting?.flatMap((inner) => explain(inner, path, lookUp)) ??
        at(`must be ${list(issue.errors.flat().map(expectation), "or")}.`)
      );
    }
  }
  if (issue.code === "invalid_type" && issue.input === undefined) return at("is missing.");
  if (issue.code === "invalid_value" && typeof issue.input === "string" && issue.values.length > 6) {
    return at(`${quote(issue.input)} is not known; ${offer(issue.input, issue.values.map(String))}`);
  }
  if (issue.code === "invalid_type" || issue.code === "invalid_value")
    return at(`must be ${expectation(issue)}.`);
  if (issue.code === "too_small" || issue.code === "too_big")
    return at(`must ${limitsOf(here, issue.origin)}.`);
  return at(`${issue.message}.`);
}

function offer(word: string, known: string[]): string {
  const meant = closest(word, known);
  return meant ? `did you mean ${quote(meant)}?` : `choose from ${list(known, "and", Infinity)}.`;
}

function expectation(issue: Issue): string {
  if (issue.code === "invalid_value")
    return list(
      issue.values.map((value) => JSON.stringify(value)),
      "or",
      Infinity,
    );
  return issue.code === "invalid_type" ? (KIND_NAMES[issue.expected] ?? issue.expected) : issue.message;
}

/** An issue knows only the limit that was broken, and the user needs both. */
function limitsOf(schema: z.ZodType | undefined, origin: string): string {
  const json = z.toJSONSchema(schema ?? z.unknown(), { io: "input", unrepresentable: "any" });
  const isLimit = (limit: unknown) => typeof limit === "number" && Math.abs(limit) < Number.MAX_SAFE_INTEGER;
  const [least, most] = [
    json.minimum ?? json.minItems ?? json.minLength,
    json.maximum ?? json.maxItems ?? json.maxLength,
  ];
  const limits = [
    isLimit(least) && `at least ${least}`,
    isLimit(json.exclusiveMinimum) && `above ${json.exclusiveMinimum}`,
    isLimit(most) && `at most ${most}`,
    isLimit(json.exclusiveMaximum) && `below ${json.exclusiveMaximum}`,
  ].filter((limit) => limit !== false);
  const range =
    isLimit(least) && isLimit(most)
      ? least === most
        ? `exactly ${least}`
        : `from ${least} to ${most}`
      : list(limits) || "smaller";
  return origin === "array"
    ? `have ${range} entries`
    : origin === "string"
      ? `have ${range} characters`
      : `be ${range}`;
}

/** The schema that judged the value at a path. */
function schemaAt(schema: z.core.$ZodType, value: unknown, path: Path): z.ZodType | undefined {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault)
    return schemaAt(schema.unwrap(), value, path);
  if (schema instanceof z.ZodUnion)
    return schema.options
      .map((option) => schemaAt(option, value, path))
      .find((found) => found && !(found instanceof z.ZodBoolean));
  if (path.length === 0) return schema instanceof z.ZodType ? schema : undefined;
  const [step, ...rest] = path;
  const inner =
    schema instanceof z.ZodObject
      ? schema.shape[String(step)]
      : schema instanceof z.ZodArray
        ? schema.element
        : schema instanceof z.ZodRecord
          ? schema.valueType
          : undefined;
  return inner && schemaAt(inner, Object(value)[step], rest);
}
