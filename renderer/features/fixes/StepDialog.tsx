import { useMemo, useState } from "react";
import * as z from "zod";
import { count } from "../../../shared/basics/wording.ts";
import { FixStep, STEP_TYPES } from "../../../shared/fixes/step.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import type { StepDraft } from "../../../shared/workspace/step-drafts.ts";
import { ask } from "../../state/dialogs.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { SchemaForm } from "../../ui/form/SchemaForm.tsx";
import { useSettled } from "../../ui/settled.ts";
import { Table } from "../../ui/Table.tsx";
import { addSteps, before, type Result, useFixer } from "./fixing.ts";
import { Replacements } from "./Replacements.tsx";

/** Adds a step, or changes the one at a place. True if it was stored. */
export const openStepDialog = (fixing: Fixing, start: StepDraft, at = fixing.steps.length) =>
  ask<boolean>((close) => <StepDialog fixing={fixing} start={start} at={at} close={close} />);

interface Props {
  fixing: Fixing;
  start: StepDraft;
  at: number;
  close(isStored?: boolean): void;
}

function StepDialog({ fixing, start: { type, off, ...start }, at, close }: Props) {
  const { title, params } = STEP_TYPES.find((known) => known.type === type) ?? STEP_TYPES[0];
  const schema = useMemo(
    () =>
      z.object({
        ...params,
        ...(type === "replace" && { values: z.unknown().meta({ format: "replacements" }) }),
      }),
    [type, params],
  );
  const [written, setWritten] = useState(start);
  const stepOf = (given: object) => FixStep.safeParse({ type, ...given, off }).data;
  const [step, settled] = [stepOf(written), useSettled(written)];
  const earlier = before(fixing, at);
  const columns = useFixer("columns", earlier).value;
  const tried = stepOf(settled);
  const { value: preview, error, isStale } = useFixer("preview", tried && earlier, tried ?? { type: "trim" });
  const was = fixing.steps.at(at);
  const problem = error ?? preview?.error;

  function submit() {
    if (!step) return;
    const stored = () => close(true);
    if (was) void perform({ type: "replaceStep", dataset: fixing.dataset, at, was, step }, stored);
    else void addSteps(fixing, [step], stored);
  }
  return (
    <Dialog title={title}>
      <div className="stack wide-dialog">
        {columns && (
          <SchemaForm
            schema={schema}
            label={title}
            value={written}
            onChange={setWritten}
            columns={columns}
            whenEmpty={
              "columns" in params && params.columns instanceof z.ZodOptional ? { columns: "All" } : {}
            }
            formats={{ replacements: Replacements }}
          />
        )}
        {step && problem && (
          <p className="fail" role="alert">
            {problem}
          </p>
        )}
        {step && preview && !problem && type !== "renameColumn" && <Preview preview={preview} />}
      </div>
      <DialogFooter onCancel={close}>
        <Button
          look="primary"
          isDisabled={!step || isStale || settled !== written || problem !== undefined}
          onPress={submit}
        >
          {was ? "Save step" : "Add step"}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

function Preview({
  preview: { cells, rows, examples, removed, head, notes },
}: {
  preview: Result<"preview">;
}) {
  const counted = rows > 0 ? `Removes ${count(rows, "row")}.` : `Changes ${count(cells, "cell")}.`;
  return (
    <>
      <p role="status">
        <strong>{cells + rows > 0 ? counted : notes.length === 0 && "Changes nothing in this file."}</strong>{" "}
        {notes.join(" ")}
      </p>
      {cells > 0 && (
        <Table
          label="Preview"
          head={["Column", "Before", "After"]}
          rows={examples.map((change) => ({ cells: [change.column, change.old, change.new] }))}
        />
      )}
      {rows > 0 && <Table label="Preview" head={head} rows={removed.map((texts) => ({ cells: texts }))} />}
    </>
  );
}
