import { Ellipsis } from "lucide-react";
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
import { ActionMenu } from "../../ui/popovers.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { judgeRelationships } from "./actions.tsx";
import { Diagram } from "./Diagram.tsx";

const ORIGINS = { declared: "Declared", stated: "Adopted", discovered: "Discovered" };

const LABELS = { adopt: "Adopt", withdraw: "Withdraw", restore: "Restore" };
const OFFERED = { declared: undefined, stated: "withdraw", discovered: "adopt" } as const;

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
                  <Actions delivery={delivery} relationship={relationship} offered="withdraw" />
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
                  <Actions delivery={delivery} relationship={relationship} offered="restore" />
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
  offered?: keyof typeof LABELS;
}

function Actions({ delivery, relationship, offered }: ActionsProps) {
  const name = describeEnd(relationship.from);
  const judge = (judgement: Judgement) => () => judgeRelationships(delivery, [relationship], judgement);
  return (
    <td>
      <div className="row actions">
        {offered && (
          <Button look="link" aria-label={`${LABELS[offered]} ${name}`} onPress={judge(offered)}>
            {LABELS[offered]}
          </Button>
        )}
        {offered === "adopt" && (
          <ActionMenu
            trigger={<Button icon={Ellipsis} aria-label={`More for ${name}`} />}
            actions={[{ title: "Not a relationship", run: judge("dismiss") }]}
          />
        )}
      </div>
    </td>
  );
}

function Ends({ from, to }: Relationship) {
  // Where there is little room, the columns go under their table.
  const cell = (end: Relationship["from"]) => (
    <td title={describeEnd(end)} className="end whole">
      <bdi>
        {end.table}
        <wbr />
        {describeEnd(end).slice(end.table.length)}
      </bdi>
    </td>
  );
  return (
    <>
      {cell(from)}
      {cell(to)}
    </>
  );
}
