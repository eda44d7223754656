import type * as z from "zod";
import { UserError } from "../../../basics/errors.ts";
import { quote, quoteAll } from "../../../basics/wording.ts";
import { readDocument } from "../../../plan/document.ts";
import { parseOrExplain } from "../../../plan/mistakes.ts";
import type { FileResolver } from "../../../plan/rules.ts";
import type { Importer } from "../../importer.ts";
import { on } from "../demands.ts";
import { PlanDraft } from "../draft.ts";
import type { Field } from "../field.ts";
import { demandOwnKey, keyName } from "../keys.ts";
import { chooseTable, tableNamed } from "../tables.ts";
import { Dialect, Package, Resource, Schema } from "./descriptor.ts";
import { type Described, readingOf } from "./dialect.ts";
import { demandSchema, fieldsNamed, fieldsOf } from "./schema.ts";

/** Frictionless Table Schema, versions 1 and 2: alone, in a Data Resource or in a Data Package. */
export const tableSchema: Importer = {
  format: "Table Schema",
  recognizes: (document) => ["fields", "resources"].some((key) => key in document) || isResource(document),
  async translate(document, { dataFileName, fileNamed }) {
    const all = packageOf(Object(document));
    const resource = chooseTable(all.resources.filter(hasSchema), namesOf, dataFileName);
    return (await draftOf(all, resource, [], fileNamed)).plan;
  },
  async forDelivery(document, files, { fileNamed }) {
    const all = packageOf(Object(document));
    // A bare schema names no table, and so is meant for each.
    const isBare = "fields" in Object(document);
    const areApart = await Promise.all(all.resources.map((one) => liesApart(one, files, fileNamed)));
    const delivered = all.resources.filter((_, at) => !areApart[at]);
    return {
      expected: isBare ? [] : delivered.filter(hasSchema).map(({ name }) => name),
      async describe(table) {
        const resource = isBare
          ? all.resources[0]
          : tableNamed(all.resources.filter(hasSchema), namesOf, table);
        if (!resource) return undefined;
        const { plan, relationships } = await draftOf(all, resource, delivered, fileNamed);
        return { name: resource.name, plan, relationships };
      },
    };
  },
};

/** A key into a `delivered` resource is a relationship. One into any other is looked up in that resource's file. */
async function draftOf(
  { resources, keywords }: Package,
  resource: Resource,
  delivered: readonly Resource[],
  fileNamed?: FileResolver,
): Promise<PlanDraft> {
  const own = await describe(resource, fileNamed);
  const { name, schema } = own;
  if (!schema) throw new UserError(`${quote(name)} has no schema.`);

  const { read, unmet } = readingOf(own);
  const draft = new PlanDraft(read, keywords);
  const fields = demandSchema(draft, schema);
  for (const { fields: names, reference } of schema.foreignKeys) {
    const from = fieldsNamed(fields, names, "foreignKeys");
    const other = resources.find((candidate) => candidate.name === reference.resource);
    if (reference.resource === "" || other === resource)
      demandOwnKey(draft, from, fieldsNamed(fields, reference.fields, "foreignKeys"));
    else if (other && delivered.includes(other))
      draft.relationships.push({
        from: { table: name, columns: names },
        to: { table: other.name, columns: reference.fields },
      });
    else if (other && isInPackage(other.path))
      demandReference(draft, from, await describe(other, fileNamed), other.path, reference.fields);
    else draft.skip(`the foreign key from ${quoteAll(names)} to ${quote(reference.resource)}`);
  }
  for (const key of unmet) draft.skip(`${quote(key)} in the dialect of ${quote(name)}`);
  if (resource.hash || resource.bytes) draft.skip(`the size and hash of ${quote(name)}`);
  return draft;
}

const hasSchema = ({ schema }: Resource) => schema !== undefined;

const namesOf = ({ name, path = [] }: Resource) => [name, path].flat();

/** Whether a resource is a file of the package and not of the delivery, as a list of codes may be. */
async function liesApart(
  resource: Resource,
  files: readonly string[],
  fileNamed?: FileResolver,
): Promise<boolean> {
  if (!isInPackage(resource.path) || files.some((file) => tableNamed([resource], namesOf, file)))
    return false;
  return Boolean(await fileNamed?.(resource.path).catch(() => undefined));
}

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

/** A resource with the schema and the dialect that it keeps in files of their own. */
async function describe(
  { name, encoding, dialect = {}, schema }: Resource,
  fileNamed?: FileResolver,
): Promise<Described> {
  async function inline<Part>(shape: z.ZodType<Part>, part: Part | string, what: string): Promise<Part> {
    if (typeof part !== "string") return part;
    if (!fileNamed || !isInPackage(part))
      throw new UserError(
        `The ${what} of ${quote(name)} is a file of its own, ${quote(part)}, which is not at hand. Import that file, or write it into the descriptor.`,
      );
    return parseOrExplain(shape, await readDocument(await fileNamed(part)), `The ${what} ${part}`);
  }
  return {
    name,
    encoding,
    dialect: await inline(Dialect, dialect, "dialect"),
    schema: schema === undefined ? undefined : await inline(Schema, schema, "schema"),
  };
}

function demandReference(
  draft: PlanDraft,
  from: Field[],
  other: Described,
  file: string,
  referenceColumns: string[],
) {
  // Its own schema says how its dates and numbers are written.
  const theirs = new PlanDraft(readingOf(other).read);
  if (other.schema) fieldsOf(theirs, other.schema);
  draft.references.set(other.name, { file, read: theirs.read });
  draft.add(
    keyName(from, other.name),
    on(from, { type: "existsIn", reference: other.name, referenceColumns }),
  );
}
