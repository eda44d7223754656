import { Eraser, Plus } from "lucide-react";
import { FORM_STEPS, newStep } from "../../../shared/workspace/step-drafts.ts";
import { useSlot } from "../../state/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { Banner, Empty } from "../../ui/messages.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { useRun } from "../run/current.ts";
import { LocateButton, WithoutRows } from "../run/WithoutRows.tsx";
import { LeftInCleanFile } from "./AsFixed.tsx";
import { FindDuplicates } from "./FindDuplicates.tsx";
import { useFixer, useFixing } from "./fixing.ts";
import { MergeReview } from "./MergeReview.tsx";
import { mergeDraftOf } from "./merge-draft.ts";
import { openSaveDialog } from "./SaveDialog.tsx";
import { openStepDialog } from "./StepDialog.tsx";
import { StepList } from "./StepList.tsx";
import { Totals } from "./Totals.tsx";

export default function FixesTab() {
  const { summary, plan } = useRun();
  const fixing = useFixing();
  const draft = useSlot(mergeDraftOf(summary.dataset));
  const steps = plan.fixes ?? [];
  const { value: outcome, error, isStale } = useFixer("outcome", steps.length > 0 ? fixing : undefined);
  if (fixing && draft) return <MergeReview fixing={fixing} draft={draft} />;
  if (!fixing && (draft || steps.length === 0))
    return <WithoutRows purpose={draft ? "to go on with your review of its duplicates" : "to fix it"} />;

  const actions = fixing && (
    <>
      <FindDuplicates />
      <ActionMenu
        trigger={<Button icon={Plus}>Add step</Button>}
        actions={FORM_STEPS.map((type) => ({
          title: `${type.title}…`,
          run: () => openStepDialog(fixing, newStep(type)),
        }))}
      />
    </>
  );
  if (fixing && steps.length === 0)
    return (
      <Empty
        icon={Eraser}
        title="No fixes yet"
        text="Take a finding's suggestions, edit a cell in Data, or add a step. Steps make a clean copy, and run again on every later file. Your file is never changed."
      >
        <div className="row">
          {actions}
          <Button look="quiet" onPress={() => openSaveDialog(fixing)}>
            Save a copy
          </Button>
        </div>
      </Empty>
    );
  return (
    <>
      <div className="toolbar">
        {outcome && <Totals outcome={outcome} />}
        {!fixing && <p className="muted">Open this run's file to apply the steps and save a clean copy.</p>}
        <div className="row push">{actions ?? <LocateButton />}</div>
      </div>
      {error && <Banner text={error} />}
      <div className="page">
        <StepList steps={steps} fixing={fixing} results={isStale ? undefined : outcome?.steps} />
        {fixing && <LeftInCleanFile fixing={fixing} />}
      </div>
    </>
  );
}
