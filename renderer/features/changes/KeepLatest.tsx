import { MAX_KEPT_MEGABYTES } from "../../../shared/history/kept.ts";
import { attempt } from "../../state/notices.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { useRun } from "../run/current.ts";
import { setKeeping } from "./keep.ts";

export function KeepLatest() {
  const { summary, plan } = useRun();
  return (
    <div className="keep-latest">
      <Checkbox
        value={plan.keepLatest ?? false}
        onChange={(isKeeping) => attempt(() => setKeeping(summary.dataset, isKeeping))}
      >
        Keep the latest files from now on, to compare the next with
      </Checkbox>
      <small>
        Assay then holds copies of the latest two, up to {MAX_KEPT_MEGABYTES} MB each, here and in backups.
        They go with their runs, or when you turn this off.
      </small>
    </div>
  );
}
