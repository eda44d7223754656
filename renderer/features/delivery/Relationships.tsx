import { count, formatNumber } from "../../../shared/basics/wording.ts";
import { describeEnd } from "../../../shared/export/delivery.ts";
import { type HeldRelationship, relationshipKey } from "../../../shared/history/membership.ts";
import { type OpenDelivery, orphansOf } from "../../../shared/workspace/deliveries.ts";
import { go, goToRun } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { stateRelationships } from "./actions.tsx";
import { Diagram } from "./Diagram.tsx";

const ORIGINS = { declared: "Declared", stated: "Adopted", discovered: "Discovered" };

export function Relationships({ delivery }: { delivery: OpenDelivery }) {
  const { relationships } = delivery;
  const discovered = relationships.filter(({ origin }) => origin === "discovered");
  return (
    <section className="stack" aria-label="Relationships">
      <div className="row">
        <div>
          <h2>Relationships</h2>
          <p className="muted">
            {relationships.length > 0
              ? "An orphan is a row whose foreign key has no parent. Orphans cost points; once their relationship is adopted, they fail the table."
              : "None was found. To state a foreign key, open its table and add the rule “Exists in another table”."}
          </p>
        </div>
        <span className="push" />
        {discovered.length > 1 && (
          <Button onPress={() => stateRelationships(delivery, discovered, true)}>
            Adopt all {discovered.length}
          </Button>
        )}
      </div>
      {relationships.length > 0 && (
        <>
          <Diagram delivery={delivery} />
          <TableFrame label="Relationships">
            <thead>
              <tr>
                <th scope="col">Foreign key</th>
                <th scope="col">Parent</th>
                <th scope="col" className="number">
                  Rows checked
                </th>
                <th scope="col" className="number">
                  Orphans
                </th>
                <th scope="col">Origin</th>
                <th scope="col" className="narrow">
                  <span className="unseen">Action</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {relationships
                .toSorted((a, b) => b.orphans - a.orphans)
                .map((held) => (
                  <Row key={relationshipKey(held)} delivery={delivery} held={held} />
                ))}
            </tbody>
          </TableFrame>
        </>
      )}
    </section>
  );
}

function Row({ delivery, held }: { delivery: OpenDelivery; held: HeldRelationship }) {
  const { checked, orphans, origin } = held;
  const [from, to] = [describeEnd(held.from), describeEnd(held.to)];
  const action = origin === "discovered" ? "Adopt" : "Withdraw";
  function showOrphans() {
    const found = orphansOf(delivery, held);
    if (!found) return;
    goToRun(found.run.dataset, found.run.key, "findings");
    go({ picked: found.findings.slice(0, 1) });
  }
  return (
    <tr className={orphans > 0 ? "flagged" : undefined}>
      <td title={from}>
        <bdi>{from}</bdi>
      </td>
      <td title={to}>
        <bdi>{to}</bdi>
      </td>
      <td className="number">{formatNumber(checked)}</td>
      <td className="number">
        {orphans > 0 ? (
          <Button look="link" onPress={showOrphans}>
            {count(orphans, "orphan")}
          </Button>
        ) : (
          <span className="muted">None</span>
        )}
      </td>
      <td>{ORIGINS[origin]}</td>
      <td className="number">
        {origin !== "declared" && (
          <Button
            look="link"
            aria-label={`${action} ${from}`}
            onPress={() => stateRelationships(delivery, [held], origin === "discovered")}
          >
            {action}
          </Button>
        )}
      </td>
    </tr>
  );
}
