import { FileQuestion, FileSearch } from "lucide-react";
import { quote } from "../../../shared/basics/wording.ts";
import { platform } from "../../platform/index.ts";
import { asDropped } from "../../state/dropped.ts";
import { job } from "../../state/jobs.ts";
import { attempt, failures } from "../../state/notices.ts";
import { reopen } from "../../state/runs.ts";
import { useSignal } from "../../state/signal.ts";
import { Button } from "../../ui/Button.tsx";
import { Empty } from "../../ui/messages.tsx";
import { useRun } from "./current.ts";

export function LocateButton({ look }: { look?: "primary" }) {
  const run = useRun();
  async function locate() {
    const [file] = await platform.pickFiles();
    failures.set([]);
    if (file) await reopen(run.summary, asDropped(file));
  }
  return (
    <Button look={look} icon={FileSearch} onPress={() => attempt(locate)}>
      Locate file
    </Button>
  );
}

/** Stands in for anything that needs a run's rows. */
export function WithoutRows({ purpose = "to see all its rows" }: { purpose?: string }) {
  const run = useRun();
  const { dropped, summary } = run;
  const isBusy = useSignal(job) !== undefined;
  if (dropped && isBusy)
    return <Empty icon={FileSearch} title="Opening the file" text="Its rows will be here in a moment." />;
  return (
    <Empty
      icon={FileQuestion}
      title="This run's file is not open"
      text={`Assay keeps findings with a few example rows, never the whole file. Open ${quote(summary.file)} ${purpose}.`}
    >
      <div className="row">
        {dropped && (
          <Button look="primary" onPress={() => attempt(() => reopen(run.summary, dropped))}>
            Open it again
          </Button>
        )}
        <LocateButton look={dropped ? undefined : "primary"} />
      </div>
    </Empty>
  );
}
