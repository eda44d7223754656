import { count } from "../../../shared/basics/wording.ts";
import { cancelJobs, job, step } from "../../state/jobs.ts";
import { useSignal } from "../../state/signal.ts";
import { Button } from "../../ui/Button.tsx";

/** What Assay is doing. */
export function Activity() {
  const title = useSignal(job);
  return (
    <div role="status" className="activity">
      {title !== undefined && <Progress title={title} />}
    </div>
  );
}

export function Progress({ title }: { title?: string }) {
  const { label = "Starting", done, rows } = useSignal(step) ?? {};
  return (
    <div className="progress">
      <div className="stack">
        {title && <strong className="clip">{title}</strong>}
        <progress aria-label={label} value={done} />
        <small className="clip">
          {label}…{/* A count that changes many times a second is not read out. */}
          <span aria-hidden>{rows ? ` ${count(rows, "row")}` : ""}</span>
        </small>
      </div>
      <Button onPress={cancelJobs}>Cancel</Button>
    </div>
  );
}
