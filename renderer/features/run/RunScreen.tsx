import { Suspense, useEffect, useEffectEvent } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import { type OpenRun, openRun, runsOf, storedRun } from "../../../shared/workspace/overview.ts";
import { attempt } from "../../state/notices.ts";
import { go, place } from "../../state/place.ts";
import { fileOf, keep, reopen, unsaved } from "../../state/runs.ts";
import { useSignal } from "../../state/signal.ts";
import { held } from "../../state/worker.ts";
import { useKept, workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { Banner, Boundary, Empty } from "../../ui/messages.tsx";
import { ReadingStrip } from "../reading/ReadingStrip.tsx";
import { RunContext, shownRun, useRun } from "./current.ts";
import { RunHeader } from "./RunHeader.tsx";
import { TABS } from "./tabs.ts";
import "./run.css";

export function RunScreen({ dataset }: { dataset: string }) {
  const { run: key } = useSignal(place);
  const failed = useSignal(unsaved);
  const unkept = failed?.run.summary.key === key ? failed : undefined;
  const {
    value: run,
    error,
    isStale,
  } = useKept([dataset, key, unkept?.run.summary.checkedAt], () =>
    unkept ? openRun(workspace, unkept.run) : storedRun(workspace, dataset, key),
  );
  const runs = useKept(dataset, () => runsOf(workspace, dataset)).value ?? [];
  const inMemory = useSignal(held);
  useShown(run);

  if (!run)
    return (
      !isStale && (
        <Empty
          title="This run cannot be opened"
          text={error ?? "Its record is damaged. Check its file again."}
        />
      )
    );
  const { summary } = run;
  const hasRows = inMemory?.key === summary.key && inMemory.checkedAt === summary.checkedAt;
  const damaged = [...workspace.history.damaged.values()].filter(
    (record) => record.dataset === dataset,
  ).length;
  return (
    <RunContext value={{ ...run, runs, hasRows, delivery: fileOf(summary) }}>
      {unkept && (
        <Banner text={`This run is on screen, but was not saved. ${unkept.reason}`}>
          <Button onPress={() => keep(unkept.run)}>Save again</Button>
        </Banner>
      )}
      {damaged > 0 && (
        <Banner
          text={`${count(damaged, "damaged record")} of this dataset could not be read. The rest is shown.`}
        />
      )}
      <RunHeader />
      <ReadingStrip />
      <RunTabs />
    </RunContext>
  );
}

/** Tells the commands which run is on screen, and brings its rows back if its file is at hand. */
function useShown(run?: OpenRun) {
  useEffect(() => {
    shownRun.set(run);
    return () => shownRun.set(undefined);
  }, [run]);

  const fetchRows = useEffectEvent((key: string) => {
    const delivery = run && fileOf(run.summary);
    const isWanted = () =>
      held.get()?.key !== key && (place.get().run ?? key) === key && shownRun.get()?.summary.key === key;
    // Work in hand may yet replace the held rows, so the question waits for its turn.
    if (delivery) void attempt(() => reopen(run, delivery, isWanted));
  });
  const key = run?.summary.key;
  useEffect(() => {
    if (key) fetchRows(key);
  }, [key]);
}

function RunTabs() {
  const { tab } = useSignal(place);
  const { report, summary } = useRun();
  return (
    <Tabs className="tabs" selectedKey={tab} onSelectionChange={(id) => go({ tab: String(id) })}>
      <TabList aria-label="Views of this run">
        {TABS.map(({ id, title, count }) => (
          <Tab key={id} id={id}>
            {title} {count && <small>{formatNumber(count(report))}</small>}
          </Tab>
        ))}
      </TabList>
      {TABS.map(({ id, Content }) => (
        <TabPanel key={id} id={id}>
          <Boundary key={summary.key}>
            <Suspense>
              <Content />
            </Suspense>
          </Boundary>
        </TabPanel>
      ))}
    </Tabs>
  );
}
