import { messageOf, UserError } from "../basics/errors.ts";
import { groupBy } from "../basics/lists.ts";
import { quote } from "../basics/wording.ts";
import type { Detection } from "../findings/detection.ts";
import {
  asNamedNow,
  type Belonging,
  type HeldRelationship,
  type KnownRelationship,
  relationshipKey,
  unreadTables,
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
  const unheld: KnownRelationship[] = [];
  const known = relationshipsOf(plan, delivery);
  const denied = (plan.notRelationships ?? []).map((one) =>
    relationshipKey(asNamedNow(one, delivery?.renamed ?? [])),
  );
  const dismissed = known.filter(
    (one) => one.origin === "discovered" && denied.includes(relationshipKey(one)),
  );
  for (const { from, to, origin } of known.filter((one) => !dismissed.includes(one))) {
    // A parent that is missing or damaged fails the delivery as a whole.
    if (delivery && isAbsent(to.table, delivery)) {
      unheld.push({ from, to, origin });
      continue;
    }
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
      unheld.push({ from, to, origin });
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
  return { held, unheld, dismissed: dismissed.length > 0 ? dismissed : undefined, detections, outcomes };
}

/** Each once, by the first origin that applies. A column with a declared or stated parent has no discovered one. */
function relationshipsOf({ relationships = [] }: Plan, delivery?: Belonging): KnownRelationship[] {
  const stated = relationships.map((relationship) => ({
    ...asNamedNow(relationship, delivery?.renamed ?? []),
    origin: "stated" as const,
  }));
  if (!delivery) return stated;
  const known = [
    ...delivery.relationships,
    ...(delivery.dismissed ?? []),
    ...delivery.unheld.filter(({ to, origin }) => origin === "declared" || isAbsent(to.table, delivery)),
  ];
  const demanded = [
    ...known.filter(({ origin }) => origin === "declared"),
    ...stated.filter(({ from }) => from.table === delivery.table),
  ];
  const spokenFor = new Set(demanded.flatMap(({ from }) => from.columns.map((name) => name.toLowerCase())));
  // One that a run had as stated, and the plan no longer states, goes back to being discovered.
  const discovered = known
    .filter(({ from }) => !spokenFor.has(from.columns[0].toLowerCase()))
    .map((relationship) => ({ ...relationship, origin: "discovered" as const }));
  return [...groupBy([...demanded, ...discovered], relationshipKey).values()].map(([first]) => first);
}

const isAbsent = (table: string, { missing, damaged }: Belonging): boolean =>
  [...missing, ...unreadTables(damaged)].includes(table);
