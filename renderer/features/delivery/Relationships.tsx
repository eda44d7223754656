import { Ellipsis } from "lucide-react";
import { capitalize, count, formatNumber } from "../../../shared/basics/wording.ts";
import { describeEnd } from "../../../shared/export/delivery.ts";
import { type Relationship, relationshipKey } from "../../../shared/history/membership.ts";
import type { Judgement } from "../../../shared/workspace/commands/deliveries.ts";
import type { ListedRelationship } from "../../../shared/workspace/deliveries.ts";
import { type OpenDelivery, orphansOf, relationshipsOf } from "../../../shared/workspace/deliveries.ts";
import { go, goToRun } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { judgeRelationships } from "./actions.tsx";
import { Diagram } from "./Diagram.tsx";

const STANDINGS: Record<ListedRelationship["standing"], { title: string; offered?: Judgement }> = {
  declared: { title: "Declared" },
  stated: { title: "Adopted", offered: "withdraw" },
  discovered: { title: "Discovered", offered: "adopt" },
  dismissed: { title: "Dismissed", offered: "restore" },
};

export function Relationships({ delivery }: { delivery: OpenDelivery }) {
  const listed = relationshipsOf(delivery);
  const hasAny = listed.length > 0;
  const discovered = listed.filter(({ standing }) => standing === "discovered");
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
          {delivery.relationships.length > 0 && <Diagram delivery={delivery} />}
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
              {listed.map((relationship) => (
                <Row key={relationshipKey(relationship)} delivery={delivery} relationship={relationship} />
              ))}
            </tbody>
          </TableFrame>
        </>
      )}
    </section>
  );
}

function Row({ delivery, relationship }: { delivery: OpenDelivery; relationship: ListedRelationship }) {
  const { from, standing, counts, isBroken } = relationship;
  const { title, offered } = STANDINGS[standing];
  const name = describeEnd(from);
  const judge = (judgement: Judgement) => () => judgeRelationships(delivery, [relationship], judgement);
  function showOrphans() {
    const found = orphansOf(delivery, relationship);
    if (!found) return;
    goToRun(found.run.dataset, found.run.key, "findings");
    go({ picked: found.findings.slice(0, 1) });
  }
  return (
    <tr className={isBroken || counts?.orphans ? "flagged" : standing === "dismissed" ? "muted" : undefined}>
      <Ends {...relationship} />
      {counts ? (
        <>
          <td className="number">{formatNumber(counts.checked)}</td>
          <td className="number">
            {counts.orphans > 0 ? (
              <Button look="link" onPress={showOrphans}>
                {count(counts.orphans, "orphan")}
              </Button>
            ) : (
              <span className="muted">None</span>
            )}
          </td>
        </>
      ) : (
        <td className="number" colSpan={2}>
          Not checked{isBroken && ": a table or column is gone"}
        </td>
      )}
      <td>{title}</td>
      <td>
        <div className="row actions">
          {offered && (
            <Button look="link" aria-label={`${capitalize(offered)} ${name}`} onPress={judge(offered)}>
              {capitalize(offered)}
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
    </tr>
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
