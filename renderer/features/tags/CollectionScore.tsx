import { Button } from "react-aria-components";
import { sum } from "../../../shared/basics/lists.ts";
import { percent } from "../../../shared/basics/wording.ts";
import { displayWeightedScore } from "../../../shared/scoring/score.ts";
import type { CollectionListing } from "../../../shared/workspace/overview.ts";
import { Flyout } from "../../ui/popovers.tsx";
import { Table } from "../../ui/Table.tsx";

/** A collection's score, which opens its arithmetic. */
export function CollectionScore({
  collection: { name, score, datasets },
}: {
  collection: CollectionListing;
}) {
  const shown = displayWeightedScore(score ?? 0);
  const label = `Score of ${name}: ${shown}`;
  const whole = sum(datasets.map(({ weight }) => weight));
  return (
    <Flyout
      label={label}
      trigger={
        <Button className="small-score" aria-label={label}>
          {shown}
        </Button>
      }
    >
      <div className="stack">
        <p>The mean of its datasets' latest scores, weighted by their tags.</p>
        <Table
          label="Weights"
          head={["Dataset", "Score", "Weight", "Share"]}
          rows={datasets.map(({ name, score, weight }) => ({
            cells: [name, score, weight, percent(weight / whole)],
          }))}
        />
      </div>
    </Flyout>
  );
}
