import { Check, Ellipsis, Flag } from "lucide-react";
import type { SubmitEvent } from "react";
import { uniqueItems } from "../../../shared/basics/lists.ts";
import type { Finding } from "../../../shared/check/report.ts";
import type { Ruling } from "../../../shared/history/history.ts";
import { slot, useSlot } from "../../state/drafts.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { useRun } from "../run/current.ts";

interface Props {
  findings: readonly Finding[];
  onStatus(status: Finding["status"]): void;
}

export function ReviewBar({ findings, onStatus }: Props) {
  const { dataset, key } = useRun().summary;
  const ids = findings.map(({ id }) => id);
  const draft = slot<string>({ dataset }, "work", "note", key, ids);
  const decision = findings.length === 1 ? findings[0].decision : undefined;
  const savedNote = decision?.note ?? "";
  const note = useSlot(draft) ?? savedNote;
  const decisions = uniqueItems(findings.flatMap((finding) => finding.decision?.id ?? []));

  async function decide(ruling: Ruling) {
    const command = {
      type: "decide",
      dataset,
      run: key,
      findings: ids,
      note: draft.get(),
      ...ruling,
    } as const;
    if (await perform(command, () => onStatus(ruling.status))) draft.set(undefined);
  }
  const verdict = (status: Ruling["status"]) => ({
    onPress: () => decide({ status }),
    isDisabled: findings.every((finding) => finding.status === status),
  });

  async function saveNote(event: SubmitEvent) {
    event.preventDefault();
    if (decision && (await perform({ type: "annotate", dataset, decision: decision.id, note })))
      draft.set(undefined);
  }

  return (
    <fieldset className="bottom-bar review-bar" aria-label="Review">
      <form className="row" onSubmit={saveNote}>
        <input
          aria-label="Note"
          placeholder="Add a note"
          value={note}
          onChange={({ target }) => draft.set(target.value === savedNote ? undefined : target.value)}
        />
        {decision && note !== savedNote && (
          <Button look="primary" type="submit">
            Save note
          </Button>
        )}
      </form>
      <Button icon={Check} {...verdict("accepted")}>
        Accept as normal
      </Button>
      <Button icon={Flag} {...verdict("confirmed")}>
        Confirm and fail
      </Button>
      <ActionMenu
        trigger={<Button icon={Ellipsis} aria-label="More decisions" />}
        placement="top end"
        actions={[
          {
            title: "Mark as resolved, and keep its points",
            run: () => decide({ status: "resolved" }),
            isDisabled: verdict("resolved").isDisabled,
          },
          {
            title: "Always accept this kind of finding in these columns",
            run: () => decide({ status: "accepted", always: true }),
          },
          {
            title: "Withdraw the decision",
            run: () => perform({ type: "withdraw", dataset, decisions }, () => onStatus("open")),
            isDisabled: decisions.length === 0,
          },
        ]}
      />
    </fieldset>
  );
}
