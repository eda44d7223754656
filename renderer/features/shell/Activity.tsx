import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { count } from "../../../shared/basics/wording.ts";
import { cancelJobs, job } from "../../state/jobs.ts";
import { type Notice, notice } from "../../state/notices.ts";
import { useSignal } from "../../state/signal.ts";
import { step } from "../../state/worker.ts";
import { Button } from "../../ui/Button.tsx";

const NOTICE_MS = 12_000;

/** What Assay is doing, or has just done. */
export function Activity() {
  const [title, told] = [useSignal(job), useSignal(notice)];
  return (
    <div className="activity">
      <div role="status">{told && <Told told={told} />}</div>
      <div role="status">{title !== undefined && <Progress title={title} />}</div>
    </div>
  );
}

function Progress({ title }: { title: string }) {
  const { label = "Starting", done, rows } = useSignal(step) ?? {};
  return (
    <div className="toast progress">
      <div className="stack">
        <strong className="clip">{title}</strong>
        <progress aria-label={label} value={done} />
        <small>
          {label}…{/* A count that changes many times a second is not read out. */}
          <span aria-hidden>{rows ? ` ${count(rows, "row")}` : ""}</span>
        </small>
      </div>
      <Button onPress={cancelJobs}>Cancel</Button>
    </div>
  );
}

function Told({ told }: { told: Notice }) {
  const [isAttended, setIsAttended] = useState(false);
  useEffect(() => {
    if (isAttended) return;
    const timer = setTimeout(() => notice.get() === told && notice.set(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [told, isAttended]);

  const attention = { onHoverChange: setIsAttended, onFocusChange: setIsAttended };
  return (
    <div className="toast">
      <p>{told.text}</p>
      {told.action && (
        <Button look="link" {...attention} onPress={() => told.action?.run()}>
          {told.action.label}
        </Button>
      )}
      <Button icon={X} aria-label="Dismiss" {...attention} onPress={() => notice.set(undefined)} />
    </div>
  );
}
