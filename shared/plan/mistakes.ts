import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { list, quote } from "../basics/wording.ts";
import { closest } from "../parse/distance.ts";

type Issue = z.core.$ZodIssue;
type Path = readonly PropertyKey[];

const MAX_MISTAKES = 5;
const KIND_NAMES: Record<string, string> = {
  array: "a list",
  object: "an object with settings",
  record: "an object",
  string: "text",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
};

/** Parses what the user wrote, or throws one UserError that names each mistake's place and what is allowed there. */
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
  const shown = [...new Set(mistakes)].slice(0, MAX_MISTAKES);
  throw new UserError(
    `${what} ${shown.length === 1 ? "has a mistake. " : "has mistakes:\n  "}${shown.join("\n  ")}`,
  );
}

const placeOf = (path: Path) =>
  path
    .map((step, at) => (typeof step === "number" ? `[${step}]` : `${at > 0 ? "." : ""}${String(step)}`))
    .join("");

type SchemaFinder = (path: Path) => z.ZodType | undefined;

/** From this many choices on, the likeliest is of more use than all of them. */
const MANY_CHOICES = 7;

function explain(issue: Issue, outer: Path, lookUp: SchemaFinder): string[] {
  const path = [...outer, ...issue.path];
  const at = (text: string) => [path.length > 0 ? `${placeOf(path)}: ${text}` : `It ${text}`];
  const choose = (given: unknown, choices: string[]) =>
    given === undefined
      ? at(`is missing; ${offer("", choices)}`)
      : at(`${quote(String(given))} is not known; ${offer(String(given), choices)}`);

  switch (issue.code) {
    case "unrecognized_keys": {
      const here = lookUp(path);
      const known = here instanceof z.ZodObject ? Object.keys(here.shape) : [];
      return issue.keys.map((key) => `${placeOf([...path, key])}: no such setting; ${offer(key, known)}`);
    }
    case "invalid_union": {
      if ("options" in issue && issue.options && issue.discriminator)
        return choose(Object(issue.input)[issue.discriminator], issue.options.map(String));
      const meant = issue.errors.find((branch) => branch.some(isPastKind));
      if (meant) return meant.flatMap((inner) => explain(inner, path, lookUp));
      return at(`must be ${list(issue.errors.flat().map(expectation), "or")}.`);
    }
    case "invalid_value":
    case "invalid_type":
      if (issue.code === "invalid_value" && issue.values.length >= MANY_CHOICES)
        return choose(issue.input, issue.values.map(String));
      if (issue.code === "invalid_type" && issue.expected === "int")
        return at(`must ${limitsOf(lookUp(path), "number").replace("be", "be a whole number,")}.`);
      return at(
        issue.input === undefined
          ? `is missing; give ${expectation(issue)}.`
          : `must be ${expectation(issue)}.`,
      );
    case "too_small":
    case "too_big":
      return at(`must ${limitsOf(lookUp(path), issue.origin)}.`);
    default:
      return at(`${issue.message}.`);
  }
}

/** Whether the value was of the kind that a branch of a union takes, and went wrong only further in. */
const isPastKind = ({ path, code }: Issue) =>
  path.length > 0 || (code !== "invalid_type" && code !== "invalid_value");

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
  const range = rangeOf({
    "at least": json.minimum ?? json.minItems ?? json.minLength,
    above: json.exclusiveMinimum,
    "at most": json.maximum ?? json.maxItems ?? json.maxLength,
    below: json.exclusiveMaximum,
  });
  const counted = { array: "entries", string: "characters" }[origin];
  return counted ? `have ${range} ${counted}`.replace(/(?<=\b1 )entries/, "entry") : `be ${range}`;
}

function rangeOf(limits: Record<string, unknown>): string {
  const isReal = (limit: unknown) => typeof limit === "number" && Math.abs(limit) < Number.MAX_SAFE_INTEGER;
  const { "at least": least, "at most": most } = limits;
  if (isReal(least) && isReal(most)) return least === most ? `exactly ${least}` : `from ${least} to ${most}`;
  const display = Object.entries(limits).flatMap(([words, limit]) =>
    isReal(limit) ? `${words} ${limit}` : [],
  );
  return list(display) || "of a usual size";
}

/** The schema that judged the value at a path. */
function schemaAt(schema: z.core.$ZodType, value: unknown, path: Path): z.ZodType | undefined {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault)
    return schemaAt(schema.unwrap(), value, path);
  if (schema instanceof z.ZodUnion) {
    const chosen = schema.options.find((option) => takes(option, value));
    return chosen && schemaAt(chosen, value, path);
  }
  if (path.length === 0) return schema instanceof z.ZodType ? schema : undefined;
  const [step, ...rest] = path;
  const inner = childOf(schema, String(step));
  return inner && schemaAt(inner, Object(value)[step], rest);
}

/** Whether this is the branch of a union that the value was meant for. Rules are told apart by their type. */
function takes(option: z.core.$ZodType, value: unknown): boolean {
  const type = childOf(option, "type");
  if (type instanceof z.ZodLiteral) return type.value === Object(value).type;
  return z.safeParse(option, value).error?.issues.some(isPastKind) ?? true;
}

function childOf(schema: z.core.$ZodType, key: string): z.core.$ZodType | undefined {
  if (schema instanceof z.ZodObject) return schema.shape[key];
  if (schema instanceof z.ZodArray) return schema.element;
  return schema instanceof z.ZodRecord ? schema.valueType : undefined;
}
