import type * as z from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

/** TypeScript for a JSON Schema of the kind that Assay's documents have. Parts that are among `named` go by their names. */
function typeOf(schema: Schema, named: Record<string, Schema>, indent: string): string {
  const bodyOf = ({ properties }: Schema) => JSON.stringify(properties);
  const inner = (part, depth = indent) =>
    Object.keys(named).find((name) => bodyOf(named[name]) === bodyOf(part)) ?? typeOf(part, named, depth);
  const { type, items, properties, required = [], propertyNames, additionalProperties } = schema;
  const literals = "const" in schema ? [schema.const] : schema.enum;
  if (literals) return literals.map((literal) => JSON.stringify(literal)).join(" | ");
  const choices = schema.oneOf ?? schema.anyOf ?? (Array.isArray(type) && type.map((one) => ({ type: one })));
  if (choices) return choices.map((choice) => inner(choice)).join(" | ");
  if (Array.isArray(items)) return `[${items.map((item) => inner(item)).join(", ")}]`;
  if (items) return `Array<${inner(items)}>`;
  if (propertyNames) return `Partial<Record<${inner(propertyNames)}, ${inner(additionalProperties)}>>`;
  if (!properties) return type === "integer" ? "number" : (type ?? "unknown");
  const members = Object.entries(properties).map(
    ([name, part]) =>
      `${indent}  ${name}${required.includes(name) ? "" : "?"}: ${inner(part, `${indent}  `)};\n`,
  );
  return `{\n${members.join("")}${indent}}`;
}

/** Declarations that stand alone, so that a program needs none of Assay's dependencies to be type-checked. */
export const declarationsOf = (named: Record<string, Schema>): string =>
  Object.entries(named)
    .map(([name, schema]) => `export interface ${name} ${typeOf(schema, named, "")}\n`)
    .join("\n");
