import { useState } from "react";
import { sum } from "../../../shared/basics/lists.ts";
import { count, formatNumber, quote } from "../../../shared/basics/wording.ts";
import type { CLUSTER_METHODS, SimilarValues } from "../../../shared/fixes/clusters.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { stepForSimilar } from "../../../shared/workspace/step-drafts.ts";
import { ask } from "../../state/dialogs.ts";
import { Button } from "../../ui/Button.tsx";
import { CellText } from "../../ui/CellText.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { Segments } from "../../ui/fields.tsx";
import { Banner } from "../../ui/messages.tsx";
import { type Choice, ChoiceTable } from "./ChoiceTable.tsx";
import { addSteps, useFixer } from "./fixing.ts";

/** True if a step was stored. */
export const openSimilarValues = (fixing: Fixing, column: string) =>
  ask<boolean>((close) => <SimilarDialog fixing={fixing} column={column} close={close} />);

interface Props {
  fixing: Fixing;
  column: string;
  close(isStored?: boolean): void;
}

function SimilarDialog({ fixing, column, close }: Props) {
  const [method, setMethod] = useState<(typeof CLUSTER_METHODS)[number]>("spelling");
  const { value: clusters = [], error, isStale } = useFixer("similarValues", fixing, column, method);
  // A tick is for the very values that the user saw, and another method groups them otherwise.
  const [made, setMade] = useState<{ clusters: SimilarValues[]; choices: Choice[] }>();
  const choices =
    made?.clusters === clusters
      ? made.choices
      : clusters.map(([{ text }]) => ({ to: text, isTicked: false }));
  const { step, cells } = stepForSimilar(column, clusters, choices);
  return (
    <Dialog title={`Group similar values in ${quote(column)}`}>
      <div className="row wide-dialog">
        <Segments<typeof method>
          label="Method"
          value={method}
          onChange={setMethod}
          options={[
            ["words", "Same words"],
            ["spelling", "Typos too"],
          ]}
        />
        <span className="muted push" role="status">
          {isStale
            ? "Grouping…"
            : clusters.length === 0
              ? "No values are alike."
              : count(clusters.length, "group")}
        </span>
      </div>
      {error && <Banner text={error} />}
      {clusters.length > 0 && (
        <ChoiceTable
          label="Groups"
          lines={clusters.map((spellings) => ({
            name: spellings[0].text,
            cells: sum(spellings.map(({ rows }) => rows)),
            before: spellings.map(({ text, rows }) => (
              <div key={text} className="clip" title={text}>
                <CellText text={text} /> <small>×{formatNumber(rows)}</small>
              </div>
            )),
          }))}
          choices={choices}
          onChange={(next) => setMade({ clusters, choices: next })}
        />
      )}
      <DialogFooter onCancel={close}>
        <Button
          look="primary"
          isDisabled={cells === 0 || isStale}
          onPress={() => addSteps(fixing, [step], () => close(true))}
        >
          Change {count(cells, "cell")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
