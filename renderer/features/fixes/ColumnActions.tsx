import { ChevronRight, Eraser } from "lucide-react";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { FORM_STEPS, newStep } from "../../../shared/workspace/step-drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { openSimilarValues } from "./SimilarDialog.tsx";
import { openStepDialog } from "./StepDialog.tsx";

interface Props {
  fixing: Fixing;
  column: string;
  onStart(): void;
  onEnd(isStored?: boolean): void;
}

/** The steps that can start from a column. */
export function ColumnActions({ fixing, column, onStart, onEnd }: Props) {
  const through = (open: () => Promise<boolean | undefined>) => async () => {
    onStart();
    onEnd(await open());
  };
  return (
    <div className="column-actions">
      <Button onPress={through(() => openSimilarValues(fixing, column))}>Group similar values</Button>
      <ActionMenu
        placement="end bottom"
        trigger={
          <Button icon={Eraser}>
            Fix <ChevronRight size={14} />
          </Button>
        }
        actions={FORM_STEPS.map((type) => ({
          title: `${type.title}…`,
          run: through(() => openStepDialog(fixing, newStep(type, column))),
        }))}
      />
    </div>
  );
}
