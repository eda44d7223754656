import { UserError } from "../../../basics/errors.ts";
import { quote, quoteAll } from "../../../basics/wording.ts";
import { parseOrExplain } from "../../../plan/mistakes.ts";
import type { ReadSettings } from "../../../read/settings.ts";
import type { Importer } from "../../importer.ts";
import { on } from "../demands.ts";
import { Draft } from "../draft.ts";
import type { Field } from "../field.ts";
import { demandOwnKey, keyName } from "../keys.ts";
import { chooseTable } from "../tables.ts";
import { Package, Resource, Schema } from "./descriptor.ts";
import { demandSchema, fieldsNamed } from "./schema.ts";

/** Frictionless Table Schema, versions 1 and 2: alone, in a Data Resource or in a Data Package. */
export const tableSchema: Importer = {
  format: "Table Schema",
  recognizes: (document) => ["fields", "resources"].some((key) => key in document) || isResource(document),
  translate(document, dataFileName) {
    const { resources, keywords } = packageOf(Object(document));
    const described = resources.filter(({ schema }) => schema !== undefined);
    const resource = chooseTable(described, ({ name, path = [] }) => [name, path].flat(), dataFileName);
    const { name, schema } = resource;
    if (typeof schema !== "object")
      throw new UserError(`The schema of ${quote(name)} is a file of its own. Give ${schema} as the plan.`);

    const draft = new Draft(readingOf(resource), keywords);
    const fields = demandSchema(draft, schema);
    for (const { fields: names, reference } of schema.foreignKeys) {
      const from = fieldsNamed(fields, names, "foreignKeys");
      const other = resources.find((candidate) => candidate.name === reference.resource);
      if (reference.resource === "" || other === resource)
        demandOwnKey(draft, from, fieldsNamed(fields, reference.fields, "foreignKeys"));
      else if (other && isInPackage(other.path))
        demandReference(draft, from, other, other.path, reference.fields);
      else draft.skip(`the foreign key from ${quoteAll(names)} to ${quote(reference.resource)}`);
    }
    skipDialect(draft, resource);
    return draft.plan;
  },
};

const isResource = (document: object) => "schema" in document && ("name" in document || "path" in document);

function packageOf(document: object): Package {
  if ("resources" in document) return parseOrExplain(Package, document, "The Data Package");
  const resource =
    "fields" in document
      ? { name: "data", schema: parseOrExplain(Schema, document, "The Table Schema") }
      : parseOrExplain(Resource, document, "The Data Resource");
  return { resources: [resource], keywords: [] };
}

/** The standard allows no path that leaves the package's folder, and Assay follows no address. */
const isInPackage = (path: Resource["path"]): path is string =>
  typeof path === "string" && !/^$|^[\\/~]|^\w+:|(?:^|[\\/])\.\.(?:[\\/]|$)/.test(path);

function readingOf({ encoding, dialect }: Resource): ReadSettings {
  const { delimiter, sheetName } = typeof dialect === "object" ? dialect : {};
  return { encoding, delimiter, sheet: sheetName };
}

function demandReference(
  draft: Draft,
  from: Field[],
  other: Resource,
  file: string,
  referenceColumns: string[],
) {
  const nulls = typeof other.schema === "object" ? other.schema.missingValues : undefined;
  draft.references.set(other.name, { file, read: { ...readingOf(other), nulls } });
  draft.add(
    keyName(from, other.name),
    on(from, { type: "existsIn", reference: other.name, referenceColumns }),
  );
}

const HEEDED_DIALECT = ["$schema", "csvddfVersion", "delimiter", "sheetName", "lineTerminator"];
const USUAL_DIALECT: Record<string, unknown> = {
  header: true,
  quoteChar: '"',
  doubleQuote: true,
  skipInitialSpace: false,
};

function skipDialect(draft: Draft, { name, dialect = {} }: Resource): void {
  if (typeof dialect === "string") draft.skip(`the dialect of ${quote(name)}`);
  for (const [key, value] of typeof dialect === "string" ? [] : Object.entries(dialect)) {
    const isMet = HEEDED_DIALECT.includes(key) || USUAL_DIALECT[key] === value;
    if (!isMet) draft.skip(`${quote(key)} in the dialect of ${quote(name)}`);
  }
}
