import { count, formatNumber } from "../../../shared/basics/wording.ts";
import { describeEnd } from "../../../shared/export/delivery.ts";
import {
  type HeldRelationship,
  type Relationship,
  relationshipKey,
} from "../../../shared/history/membership.ts";
import type { Judgement } from "../../../shared/workspace/commands/deliveries.ts";
import { type OpenDelivery, orphansOf } from "../../../shared/workspace/deliveries.ts";
import { go, goToRun } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { judgeRelationships } from "./actions.tsx";
import { Diagram } from "./Diagram.tsx";

const ORIGINS = { declared: "Declared", stated: "Adopted", discovered: "Discovered" };

const OFFERED: Record<HeldRelationship["origin"], Judgement[]> = {
  declared: [],
  stated: ["withdraw"],
  discovered: ["adopt", "dismiss"],
};
const LABELS = { adopt: "Adopt", dismiss: "Not a relationship", withdraw: "Withdraw", restore: "Restore" };

export function Relationships({ delivery }: { delivery: OpenDelivery }) {
  const { relationships, unheld, dismissed } = delivery;
  const hasAny = relationships.length + unheld.length + dismissed.length > 0;
  const discovered = relationships.filter(({ origin }) => origin === "discovered");
  return (
    <section className="stack" aria-label="Relationships">
      <div className="row">
        <div>
          <h2>Relationships</h2>
          <p className="muted">
            {hasAny
              ? "An orphan is a row whose foreign key has no parent. Orphans cost points; once their relationship is adopted, they fail the table."
              : "None was found. To state a foreign key, open its table and add the rule “Exists in another table”."}
          </p>
        </div>
        <span className="push" />
        {discovered.length > 1 && (
          <Button onPress={() => judgeRelationships(delivery, discovered, "adopt")}>
            Adopt all {discovered.length}
          </Button>
        )}
      </div>
      {hasAny && (
        <>
          {relationships.length > 0 && <Diagram delivery={delivery} />}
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
              {unheld.map((relationship) => (
                <tr key={relationshipKey(relationship)} className="flagged">
                  <Ends {...relationship} />
                  <td className="number" colSpan={2}>
                    Not checked: a table or column is gone
                  </td>
                  <td>{ORIGINS.stated}</td>
                  <Actions delivery={delivery} relationship={relationship} offered={["withdraw"]} />
                </tr>
              ))}
              {relationships
                .toSorted((a, b) => b.orphans - a.orphans)
                .map((held) => (
                  <Row key={relationshipKey(held)} delivery={delivery} held={held} />
                ))}
              {dismissed.map((relationship) => (
                <tr key={relationshipKey(relationship)} className="muted">
                  <Ends {...relationship} />
                  <td className="number" colSpan={2}>
                    Not checked
                  </td>
                  <td>Dismissed</td>
                  <Actions delivery={delivery} relationship={relationship} offered={["restore"]} />
                </tr>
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
  function showOrphans() {
    const found = orphansOf(delivery, held);
    if (!found) return;
    goToRun(found.run.dataset, found.run.key, "findings");
    go({ picked: found.findings.slice(0, 1) });
  }
  return (
    <tr className={orphans > 0 ? "flagged" : undefined}>
      <Ends {...held} />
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
      <Actions delivery={delivery} relationship={held} offered={OFFERED[origin]} />
    </tr>
  );
}

interface ActionsProps {
  delivery: OpenDelivery;
  relationship: Relationship;
  offered: Judgement[];
}

function Actions({ delivery, relationship, offered }: ActionsProps) {
  return (
    <td className="number judgements">
      {offered.map((judgement) => (
        <Button
          key={judgement}
          look="link"
          aria-label={`${LABELS[judgement]} ${describeEnd(relationship.from)}`}
          onPress={() => judgeRelationships(delivery, [relationship], judgement)}
        >
          {LABELS[judgement]}
        </Button>
      ))}
    </td>
  );
}

function Ends({ from, to }: Relationship) {
  const cell = (end: string) => (
    <td title={end} className="end">
      <bdi>{end}</bdi>
    </td>
  );
  return (
    <>
      {cell(describeEnd(from))}
      {cell(describeEnd(to))}
    </>
  );
}
