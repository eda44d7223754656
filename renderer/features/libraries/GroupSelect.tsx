import type { RuleGroup } from "../../../shared/rules/library.ts";
import type { StoredLibrary } from "../../../shared/workspace/libraries.ts";
import { go } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { Labelled, Select } from "../../ui/fields.tsx";

export interface LibraryGroup {
  library: string;
  group: RuleGroup;
}

export const groupsIn = (libraries: readonly StoredLibrary[]): LibraryGroup[] =>
  libraries.flatMap(({ name, groups }) => groups.map((group) => ({ library: name, group })));

export function GroupSelect({
  groups,
  value,
  onChange,
}: {
  groups: LibraryGroup[];
  value: number;
  onChange(at: number): void;
}) {
  return (
    <Labelled label="Group">
      <Select
        value={String(value)}
        options={groups.map(({ library, group }, at) => [String(at), `${library}: ${group.name}`])}
        onChange={(at) => onChange(Number(at))}
      />
    </Labelled>
  );
}

export function NoGroups({ close }: { close(): void }) {
  return (
    <Dialog title="No library has a group yet">
      <p>A library holds groups of rules that several datasets can share. Make or import one first.</p>
      <DialogFooter onCancel={close}>
        <Button
          look="primary"
          onPress={() => {
            close();
            go({ screen: "libraries" });
          }}
        >
          Go to Libraries
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
