import { X } from "lucide-react";
import { lazy, Suspense, useEffect } from "react";
import { dismissFailure, failures } from "../../state/notices.ts";
import { DELIVERY_SCREEN, leaveDataset, place } from "../../state/place.ts";
import { unsaved } from "../../state/saving.ts";
import { useSignal } from "../../state/signal.ts";
import { useCollections } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { DialogHost } from "../../ui/Dialog.tsx";
import { Banner, Boundary, Empty } from "../../ui/messages.tsx";
import { DropTarget } from "../intake/DropTarget.tsx";
import { INCOMING_SCREEN, incoming } from "../intake/incoming.ts";
import { Welcome } from "../intake/Welcome.tsx";
import { UnsavedBanner } from "../run/RunBanners.tsx";
import { RunScreen } from "../run/RunScreen.tsx";
import { Activity } from "./Activity.tsx";
import { useCommands } from "./commands.tsx";
import { Sidebar } from "./Sidebar.tsx";
import { SCREENS } from "./screens.ts";
import "./shell.css";

const DeliveryScreen = lazy(() => import("../delivery/DeliveryScreen.tsx"));
const IncomingScreen = lazy(() => import("../intake/IncomingScreen.tsx"));

export function App() {
  const { value: collections, error, isStale } = useCollections();
  const { screen, dataset } = useSignal(place);
  const names = collections?.flatMap(({ datasets }) => datasets.map(({ name }) => name)) ?? [];
  const unsavedNames = [...useSignal(unsaved).values()].map(({ run }) => run.summary.dataset);
  // A dataset that was just stored is on screen before the listing has it.
  const isThere = dataset !== undefined && ([...names, ...unsavedNames].includes(dataset) || isStale);
  const shown = isThere ? dataset : names.at(0);
  useEffect(() => {
    if (collections && shown !== dataset) leaveDataset(shown);
  }, [collections, shown, dataset]);
  useCommands();

  return (
    <div className="app">
      <Sidebar collections={collections ?? []} current={screen === "dataset" ? shown : undefined} />
      <main>
        <Failures />
        <UnsavedBanner />
        <Boundary key={screen} subject={shown} isScreen>
          {error && <Empty isScreen title="The workspace cannot be opened" text={error} />}
          {collections && <Screen id={screen} dataset={shown} />}
        </Boundary>
        <Activity />
      </main>
      <DialogHost />
      <DropTarget />
    </div>
  );
}

function Screen({ id, dataset }: { id: string; dataset?: string }) {
  const Content =
    id === DELIVERY_SCREEN ? DeliveryScreen : SCREENS.find((screen) => screen.id === id)?.Content;
  const table = useSignal(incoming);
  if (id === INCOMING_SCREEN && table)
    return (
      <Suspense>
        <IncomingScreen table={table} />
      </Suspense>
    );
  if (Content)
    return (
      <Suspense>
        <Content />
      </Suspense>
    );
  return dataset === undefined ? <Welcome /> : <RunScreen dataset={dataset} />;
}

function Failures() {
  const texts = useSignal(failures);
  return (
    <div className="failures">
      {texts.map((text) => (
        <Banner key={text} text={text}>
          <Button icon={X} aria-label="Dismiss" onPress={() => dismissFailure(text)} />
        </Banner>
      ))}
    </div>
  );
}
