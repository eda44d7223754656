import { FileQuestion, FileSearch } from "lucide-react";
import { quote } from "../../../shared/basics/wording.ts";
import { runsOfDelivery } from "../../../shared/history/deliveries.ts";
import { asDropped } from "../../../shared/workbench/intake.ts";
import { job } from "../../state/jobs.ts";
import { attempt, failures } from "../../state/notices.ts";
import { locateFiles, reopen } from "../../state/runs.ts";
import { useSignal } from "../../state/signal.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { Empty } from "../../ui/messages.tsx";
import { useRun } from "./current.ts";

export function LocateButton({ look }: { look?: "primary" }) {
  const run = useRun();
  async function locate() {
    const { key, date, delivery, file: name } = run.summary;
    const siblings = delivery
      ? await runsOfDelivery(workspace.history, delivery.name, date, delivery.id)
      : [];
    const files = await locateFiles(siblings.filter((sibling) => sibling.key !== key));
    failures.set([]);
    // A file that belongs to another table of the delivery is not this one's under a new name.
    const file =
      files.find((picked) => picked.name === name) ??
      files.find((picked) => !siblings.some((sibling) => sibling.file === picked.name));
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
          <Button
            look="primary"
            onPress={() => {
              failures.set([]);
              void attempt(() => reopen(run.summary, dropped));
            }}
          >
            Open it again
          </Button>
        )}
        <LocateButton look={dropped ? undefined : "primary"} />
      </div>
    </Empty>
  );
}
