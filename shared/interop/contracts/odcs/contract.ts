import { UserError } from "../../../basics/errors.ts";
import { quote, quoteAll } from "../../../basics/wording.ts";
import { parseOrExplain } from "../../../plan/mistakes.ts";
import type { Importer } from "../../importer.ts";
import { PlanDraft } from "../draft.ts";
import type { Field } from "../field.ts";
import { demandOwnKey, demandPrimaryKey } from "../keys.ts";
import { chooseTable, tableNamed } from "../tables.ts";
import { Contract, DESCRIPTIVE_KEYS, Property, type Relationship, Table } from "./document.ts";
import { demandProperty, fieldOf } from "./property.ts";
import { demandQuality } from "./quality.ts";

/** The Open Data Contract Standard, version 3. */
export const odcs: Importer = {
  format: "Open Data Contract Standard",
  recognizes: (document) => document.kind === "DataContract" || "apiVersion" in document,
  translate(document, { dataFileName }) {
    const contract = contractIn(document);
    return draftOf(contract, chooseTable(contract.schema, namesOf, dataFileName), []).plan;
  },
  async forDelivery(document) {
    const contract = contractIn(document);
    return {
      expected: contract.schema.map(({ name }) => name),
      async describe(name) {
        const table = tableNamed(contract.schema, namesOf, name);
        if (!table) return undefined;
        const { plan, relationships } = draftOf(contract, table, contract.schema);
        return { name: table.name, plan, relationships };
      },
    };
  },
};

const contractIn = (document: unknown) => parseOrExplain(Contract, document, "The contract");

const namesOf = ({ name, physicalName = name }: Table) => [name, physicalName];

/** `parents` are the tables that its keys can be checked against. */
function draftOf(
  { apiVersion, tags, slaProperties }: ReturnType<typeof contractIn>,
  table: Table,
  parents: readonly Table[],
): PlanDraft {
  const draft = new PlanDraft({}, [...tags, ...table.tags]);
  const fields = table.properties.map((property) => fieldOf(property, apiVersion, draft));
  demandColumns(draft, fields);

  for (const [at, property] of table.properties.entries()) {
    const field = fields[at];
    demandProperty(draft, field, property);
    demandQuality(draft, byPhysicalNames(property, table), { place: field.name, field, fields });
    for (const relationship of property.relationships)
      demandRelationship(
        draft,
        { ...relationship, from: [`${table.name}.${property.name}`] },
        table,
        fields,
        parents,
      );
    skipUnknown(draft, property, Property.shape);
  }
  demandPrimaryKey(
    draft,
    fields.filter((_, at) => table.properties[at].primaryKey),
  );
  demandQuality(draft, byPhysicalNames(table, table), { place: table.name, fields });
  for (const relationship of table.relationships)
    demandRelationship(draft, relationship, table, fields, parents);
  skipUnknown(draft, table, Table.shape);
  for (const { property } of slaProperties) draft.skip(`the service level ${quote(property)}`);
  return draft;
}

function demandColumns(draft: PlanDraft, fields: readonly Field[]): void {
  const typed = fields.flatMap(({ name, type }) => (type ? [[name, type]] : []));
  const demand = { type: "expectedSchema", schema: Object.fromEntries(typed), allowOthers: true };
  if (typed.length > 0) draft.add("The columns are as described", demand);
}

/** An element's checks. They name properties, and the file's columns may be called otherwise. */
function byPhysicalNames({ quality }: Property | Table, { properties }: Table) {
  const columnOf = (name: string) =>
    properties.find((property) => property.name === name)?.physicalName ?? name;
  return quality.map((check) => ({
    ...check,
    arguments: { ...check.arguments, properties: check.arguments?.properties?.map(columnOf) },
  }));
}

/** A contract does not say which file holds another table, so a key into one can be checked only in a delivery. */
function demandRelationship(
  draft: PlanDraft,
  { type, from = [], to }: Relationship,
  table: Table,
  fields: Field[],
  parents: readonly Table[],
) {
  if (from.length !== to.length)
    throw new UserError(`The relationship to ${quoteAll(to)} must have as many properties in from as in to.`);
  const ownFields = (references: string[]) =>
    references.flatMap(
      (reference) =>
        fields[table.properties.findIndex((candidate) => isAt(reference, table, candidate))] ?? [],
    );
  const [source, target] = [ownFields(from), ownFields(to)];
  const isOwnKey = type === "foreignKey" && source.length === from.length && target.length === to.length;
  const [child, parent] = [endIn([table], from), endIn(parents, to)];
  if (isOwnKey) demandOwnKey(draft, source, target);
  else if (type === "foreignKey" && child && parent) draft.relationships.push({ from: child, to: parent });
  else draft.skip(`the relationship from ${quoteAll(from)} to ${quoteAll(to)}`);
}

/** The table that has all the properties referred to, and their columns. */
function endIn(tables: readonly Table[], references: readonly string[]) {
  const ends = tables.map((table) => ({
    table: table.name,
    columns: references.flatMap((reference) => {
      const property = table.properties.find((candidate) => isAt(reference, table, candidate));
      return property ? (property.physicalName ?? property.name) : [];
    }),
  }));
  return ends.find(({ columns }) => columns.length === references.length);
}

/** A reference goes by names, as `orders.id`, or by ids, as `schema/orders/properties/id`. */
const isAt = (reference: string, table: Table, { name, id = name }: Property): boolean =>
  reference === `${table.name}.${name}` ||
  reference.replace(/^#?\//, "") === `schema/${table.id ?? table.name}/properties/${id}`;

function skipUnknown(draft: PlanDraft, element: Property | Table, known: object): void {
  for (const key of Object.keys(element)) {
    const isAccountedFor = Object.hasOwn(known, key) || DESCRIPTIVE_KEYS.has(key);
    if (!isAccountedFor) draft.skip(`the setting ${quote(key)} of ${quote(element.name)}`);
  }
}
