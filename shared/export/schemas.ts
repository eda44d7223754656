import * as z from "zod";
import { Report } from "../check/report.ts";
import { Plan } from "../plan/plan.ts";
import { Library } from "../rules/library.ts";

const DOCUMENTS = {
  plan: { schema: Plan, io: "input", title: "Assay plan" },
  library: { schema: Library, io: "input", title: "Assay rule library" },
  report: { schema: Report, io: "output", title: "Assay report" },
} as const;

/** The JSON Schema of one of Assay's documents, for editors and other programs. */
export function jsonSchemaOf(document: keyof typeof DOCUMENTS): object {
  const { schema, io, title } = DOCUMENTS[document];
  // A `format` here picks a control in the window, and means nothing to a validator.
  const override = ({ jsonSchema }: { jsonSchema: { format?: string } }) => void delete jsonSchema.format;
  return { title, ...z.toJSONSchema(schema, { io, target: "draft-7", override }) };
}
