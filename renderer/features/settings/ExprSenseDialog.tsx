import { useState } from "react";
import { quote } from "../../../shared/basics/wording.ts";
import type { ExprSense } from "../../../shared/interop/importer.ts";
import { answerTo } from "../../state/dialogs.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { Segments } from "../../ui/fields.tsx";

const MEANINGS = {
  bad: { example: "zip is null", versions: "until October 2021" },
  good: { example: "zip is not null", versions: "since October 2021" },
};

function ExprSenseDialog({ file, answer }: { file: string; answer(sense?: ExprSense): void }) {
  const [sense, setSense] = useState<ExprSense>("bad");
  const { example, versions } = MEANINGS[sense];
  return (
    <Dialog title="Which rows does a completeness expr mark?">
      <p>Griffin's versions differ, and {quote(file)} does not say which it was written for.</p>
      <div className="row">
        <Segments<ExprSense>
          label="The expr marks"
          options={[
            ["bad", "The bad rows"],
            ["good", "The good rows"],
          ]}
          value={sense}
          onChange={setSense}
        />
      </div>
      <p className="muted">
        Such as <code>{example}</code>, as in Griffin {versions}.
      </p>
      <DialogFooter onCancel={answer}>
        <Button look="primary" onPress={() => answer(sense)}>
          Import
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

export const askExprSense = (file: string): Promise<ExprSense> =>
  answerTo<ExprSense>((answer) => <ExprSenseDialog file={file} answer={answer} />);
