import { useState } from "react";
import * as z from "zod";
import { quote } from "../../../shared/basics/wording.ts";
import { RuleGroup } from "../../../shared/rules/library.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { SchemaForm } from "../../ui/form/SchemaForm.tsx";

const Outline = z.object({
  name: RuleGroup.shape.name,
  description: RuleGroup.shape.description.meta({ format: "sentence" }),
  placeholders: RuleGroup.shape.placeholders.describe(
    "Placeholders: the columns that its rules speak of, each with its type",
  ),
});

export type Outline = z.output<typeof Outline>;

interface Props {
  /** Left out, a new one. */
  group?: RuleGroup;
  /** The library's other groups. */
  taken: readonly string[];
  answer(outline?: Outline): void;
}

export function GroupDialog({ group, taken, answer }: Props) {
  const [outline, setOutline] = useState<object>(group ?? {});
  const { data } = Outline.safeParse(outline);
  const isTaken = data && taken.includes(data.name);
  return (
    <Dialog title={group ? "Edit the group" : "New group"}>
      <SchemaForm schema={Outline} label="Group" columns={[]} value={outline} onChange={setOutline} />
      {isTaken && <p className="fail">Another group is called {quote(data.name)}.</p>}
      <DialogFooter onCancel={answer}>
        <Button look="primary" isDisabled={!data || isTaken} onPress={() => answer(data)}>
          Save group
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
