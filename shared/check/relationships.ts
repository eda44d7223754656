import { messageOf, UserError } from "../basics/errors.ts";
import { groupBy } from "../basics/lists.ts";
import { quote } from "../basics/wording.ts";
import type { Detection } from "../findings/detection.ts";
import { readFileName } from "../history/file-name.ts";
import {
  type Belonging,
  type HeldRelationship,
  type KnownRelationship,
  relationshipKey,
} from "../history/membership.ts";
import type { Plan } from "../plan/plan.ts";
import type { Profile } from "../profile/profile.ts";
import type { LayerOutcome } from "../scoring/outcomes.ts";
import { requireColumn } from "../table/lookup.ts";
import { detectOrphans, findOrphans } from "./orphans.ts";
import type { HostServices } from "./services.ts";

/** Counts the orphans of each relationship in which a table is the child. One that cannot be held fails the run. */
export async function holdRelationships(
  table: Profile,
  plan: Plan,
  delivery: Belonging | undefined,
  services: HostServices,
) {
  const [held, detections, faults]: [HeldRelationship[], Detection[], string[]] = [[], [], []];
  for (const { from, to, origin } of relationshipsOf(plan, delivery)) {
    try {
      const parent = delivery && (await services.neighbours?.open(to.table));
      if (!parent)
        throw new UserError(`relationships: this table must be checked together with ${quote(to.table)}.`);
      const child = from.columns.map((name) => requireColumn(table.columns, name, "relationships"));
      const key = to.columns.map((name) => requireColumn(parent.table.columns, name, "relationships"));
      const { checked, orphans } = findOrphans(child, key);
      held.push({
        from: { ...from, columns: child.map(({ name }) => name) },
        to: { ...to, columns: key.map(({ name }) => name) },
        ...{ origin, checked, orphans: orphans.length },
      });
      if (orphans.length > 0)
        detections.push(
          detectOrphans(child, { table: to.table, columns: key }, orphans, origin !== "discovered"),
        );
    } catch (error) {
      if (!(error instanceof UserError && services.allowMissingColumns)) throw error;
      faults.push(messageOf(error).replace(/^relationships: /, ""));
    }
  }
  const outcomes = faults.slice(0, 1).map(
    (fault): LayerOutcome => ({
      layer: "relationships",
      mode: "manual",
      status: "error",
      message: `It could not run: ${fault}`,
      columns: [],
    }),
  );
  return { held, detections, outcomes };
}

/** Each once, by the first origin that applies. A column with a declared or stated parent has no discovered one. */
function relationshipsOf({ relationships = [] }: Plan, delivery?: Belonging): KnownRelationship[] {
  const stated = relationships.map((relationship) => ({ ...relationship, origin: "stated" as const }));
  if (!delivery) return stated;
  const demanded = [
    ...delivery.relationships.filter(({ origin }) => origin === "declared"),
    ...stated.filter(({ from }) => from.table === delivery.table),
  ];
  const spokenFor = new Set(demanded.flatMap(({ from }) => from.columns.map((name) => name.toLowerCase())));
  // One that a run had as stated, and the plan no longer states, goes back to being discovered.
  const discovered = delivery.relationships
    .filter(({ from }) => !spokenFor.has(from.columns[0].toLowerCase()))
    .map((relationship) => ({ ...relationship, origin: "discovered" as const }));
  // A parent that is missing or damaged fails the delivery as a whole.
  const absent = [
    ...delivery.missing,
    ...delivery.damaged.flatMap(({ name }) => [name, readFileName(name).dataset]),
  ];
  return [...groupBy([...demanded, ...discovered], relationshipKey).values()]
    .map(([first]) => first)
    .filter(({ to }) => !absent.includes(to.table));
}
