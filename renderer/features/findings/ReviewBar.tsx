import { Check, Ellipsis, Flag, Wrench } from "lucide-react";
import { useState } from "react";
import type { Finding } from "../../../shared/check/report.ts";
import type { Ruling } from "../../../shared/history/history.ts";
import { Button } from "../../ui/Button.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { useRun } from "../run/current.ts";
import { decide, withdraw } from "./review.ts";

export function ReviewBar({ findings }: { findings: readonly Finding[] }) {
  const { summary } = useRun();
  const [note, setNote] = useState("");
  const decisions = [...new Set(findings.flatMap(({ decision }) => decision?.id ?? []))];

  async function rule(ruling: Ruling) {
    await decide(summary, findings, { ...ruling, note: note.trim() || undefined });
    setNote("");
  }
  const verdict = (status: Ruling["status"]) => ({
    onPress: () => rule({ status }),
    isDisabled: findings.every((finding) => finding.status === status),
  });

  return (
    <fieldset className="review-bar" aria-label="Review">
      <input
        aria-label="Note"
        placeholder="Add a note (optional)"
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <Button icon={Check} {...verdict("accepted")}>
        Accept as normal
      </Button>
      <Button icon={Flag} {...verdict("confirmed")}>
        Confirm
      </Button>
      <Button icon={Wrench} {...verdict("resolved")}>
        Resolve
      </Button>
      <ActionMenu
        trigger={<Button icon={Ellipsis} aria-label="More decisions" />}
        placement="top end"
        actions={[
          {
            title: "Always accept this kind of finding in these columns",
            run: () => rule({ status: "accepted", always: true }),
          },
          {
            title: "Withdraw the decision",
            run: () => withdraw(summary.dataset, decisions),
            isDisabled: decisions.length === 0,
          },
        ]}
      />
    </fieldset>
  );
}
