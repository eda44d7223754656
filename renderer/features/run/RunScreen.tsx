import { Suspense, useEffect, useEffectEvent } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { formatNumber } from "../../../shared/basics/wording.ts";
import { type OpenRun, openRun, storedRun } from "../../../shared/workspace/open-run.ts";
import { runsOf } from "../../../shared/workspace/overview.ts";
import { droppedFiles, fileOf } from "../../state/dropped.ts";
import { attempt } from "../../state/notices.ts";
import { go, place, shownRun } from "../../state/place.ts";
import { useStored } from "../../state/queries.ts";
import { rechecking, reopen } from "../../state/runs.ts";
import { unsaved } from "../../state/saving.ts";
import { useSignal } from "../../state/signal.ts";
import { hasCrashed, held, holdsRowsOf } from "../../state/worker.ts";
import { workspace } from "../../state/workspace.ts";
import { Boundary, Empty } from "../../ui/messages.tsx";
import { ReadingStrip } from "../reading/ReadingStrip.tsx";
import { RunContext, useRun } from "./current.ts";
import { DamageBanner, OutOfDateBanner } from "./RunBanners.tsx";
import { RunHeader } from "./RunHeader.tsx";
import { TABS } from "./tabs.ts";
import "./run.css";

export function RunScreen({ dataset }: { dataset: string }) {
  const { run: key } = useSignal(place);
  const unsavedRun = useSignal(unsaved).get(key ?? "")?.run;
  const {
    value: run,
    error,
    isStale,
  } = useStored(["run", dataset, key, unsavedRun?.summary.checkedAt], async () =>
    unsavedRun
      ? { ...(await openRun(workspace, unsavedRun)), isOutOfDate: false }
      : storedRun(workspace, dataset, key),
  );
  const shownDataset = run?.summary.dataset ?? dataset;
  const runs = useStored(["runs", shownDataset], () => runsOf(workspace, shownDataset)).value ?? [];
  const isRechecking = useSignal(rechecking).includes(run?.summary.key ?? "");
  // `holdsRowsOf` and `fileOf` read these.
  useSignal(held);
  useSignal(droppedFiles);
  const hasRows = run !== undefined && holdsRowsOf(run.summary);
  useShown(run, hasRows);

  if (!run)
    return (
      !isStale && (
        <Empty
          isScreen
          title="This run cannot be opened"
          text={error ?? "Its record is damaged. Check its file again."}
        />
      )
    );
  return (
    <RunContext value={{ ...run, runs, hasRows, isRechecking, dropped: fileOf(run.summary) }}>
      <DamageBanner />
      <RunHeader />
      <ReadingStrip />
      <OutOfDateBanner />
      <RunTabs />
    </RunContext>
  );
}

/** Tells the commands which run is on screen, and brings its rows back if its file is at hand. */
function useShown(run: OpenRun | undefined, hasRows: boolean) {
  useEffect(() => {
    shownRun.set(run);
    return () => shownRun.set(undefined);
  }, [run]);

  const fetchRows = useEffectEvent((_: string) => {
    const dropped = run && fileOf(run.summary);
    if (!dropped || hasCrashed()) return;
    const asked = place.get();
    // Work in hand may lead to another run, so the question waits for its turn.
    const isWanted = () =>
      place.get().dataset === asked.dataset &&
      place.get().run === asked.run &&
      shownRun.get()?.summary.key === run.summary.key;
    void attempt(() => reopen(run.summary, dropped, isWanted));
  });
  const { dataset, run: key } = useSignal(place);
  const lacking =
    run && !hasRows ? JSON.stringify([dataset, key, run.summary.key, run.summary.checkedAt]) : undefined;
  useEffect(() => {
    if (lacking) fetchRows(lacking);
  }, [lacking]);
}

const Count = ({ value }: { value?: number }) => value !== undefined && <small>{formatNumber(value)}</small>;

function RunTabs() {
  const { tab } = useSignal(place);
  const run = useRun();
  const { summary } = run;
  return (
    <Tabs className="pane tabs" selectedKey={tab} onSelectionChange={(id) => go({ tab: String(id) })}>
      <TabList aria-label="Views of this run">
        {TABS.map(({ id, title, count }) => (
          <Tab key={id} id={id}>
            {title} <Count value={count?.(run)} />
          </Tab>
        ))}
      </TabList>
      {TABS.map(({ id, Content }) => (
        <TabPanel key={id} id={id} className="pane">
          <Boundary key={summary.key + summary.dataset}>
            <Suspense>
              <Content />
            </Suspense>
          </Boundary>
        </TabPanel>
      ))}
    </Tabs>
  );
}
