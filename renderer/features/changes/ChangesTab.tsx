import { Download, FileSearch, GitCompareArrows, KeyRound } from "lucide-react";
import { count, quote } from "../../../shared/basics/wording.ts";
import { hasDifferences } from "../../../shared/changes/compare.ts";
import { describeChanges, describeKey } from "../../../shared/changes/describe.ts";
import { rowChanges } from "../../../shared/export/describe.ts";
import { attempt } from "../../state/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { Empty } from "../../ui/messages.tsx";
import { useRun } from "../run/current.ts";
import { WithoutRows } from "../run/WithoutRows.tsx";
import { useComparison } from "./comparison.ts";
import { ChangedColumns, RowGroup } from "./Differences.tsx";
import { KeepLatest } from "./KeepLatest.tsx";
import { chooseKey } from "./KeyDialog.tsx";
import "./changes.css";

export default function ChangesTab() {
  const run = useRun();
  const { report } = run;
  const { value, error, isWaiting, before, hasOwn, hasEarlier, retry, pick, save, goBack } = useComparison();

  if (isWaiting && !value)
    return <Empty icon={GitCompareArrows} title="Comparing" text="The changes will be here in a moment." />;
  if (!hasOwn) return <WithoutRows purpose="to see which rows changed" />;
  if (!value || error) {
    const [title, text] = hasEarlier
      ? ["Not compared", error ?? "The comparison was cancelled."]
      : before
        ? [
            "The earlier file is not open",
            `Assay does not have the rows of ${quote(before.file)}, so it cannot show which of them changed.`,
          ]
        : [
            "No run before this one",
            "Drop the next file to see which rows changed, or choose one to compare with.",
          ];
    return (
      <Empty
        icon={GitCompareArrows}
        title={title}
        text={report.changes && !hasEarlier ? `${text} ${rowChanges(report)}` : text}
      >
        <div className="row">
          {hasEarlier && !error && <Button onPress={retry}>Compare again</Button>}
          {before && (
            <Button look="primary" icon={FileSearch} onPress={() => attempt(pick)}>
              Locate the earlier file
            </Button>
          )}
          <Button onPress={() => attempt(pick)}>Compare with another file</Button>
        </div>
        <KeepLatest />
      </Empty>
    );
  }

  const { changes, columns, groups, file } = value;
  return (
    <div className="page row-changes">
      <section className="stack">
        <div className="row wrap">
          <div className="lead">
            <h2>{describeChanges(changes)}</h2>
            <p className="muted">
              Against {quote(file)}, which has {count(changes.rows.old, "row")}. {describeKey(changes)}
            </p>
          </div>
          <div className="row wrap">
            <Button icon={KeyRound} onPress={() => chooseKey(run)}>
              Set the key
            </Button>
            {goBack && <Button onPress={goBack}>Back to the run before</Button>}
            <Button onPress={() => attempt(pick)}>Compare with another file</Button>
            {hasDifferences(changes) && (
              <Button icon={Download} onPress={() => attempt(save)}>
                Save all changes
              </Button>
            )}
          </div>
        </div>
        {columns.length > 0 && <ChangedColumns columns={columns} />}
        {groups.map((group) => (
          <RowGroup key={group.title} {...group} />
        ))}
      </section>
      <section>
        <KeepLatest />
      </section>
    </div>
  );
}
