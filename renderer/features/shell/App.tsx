import { X } from "lucide-react";
import { Suspense } from "react";
import { failures } from "../../state/notices.ts";
import { place } from "../../state/place.ts";
import { unsaved } from "../../state/runs.ts";
import { useSignal } from "../../state/signal.ts";
import { useCollections } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { DialogHost } from "../../ui/Dialog.tsx";
import { Banner, Boundary, Empty } from "../../ui/messages.tsx";
import { DropTarget } from "../intake/DropTarget.tsx";
import { Welcome } from "../intake/Welcome.tsx";
import { RunScreen } from "../run/RunScreen.tsx";
import { Activity } from "./Activity.tsx";
import { useCommands } from "./commands.tsx";
import { Sidebar } from "./Sidebar.tsx";
import { SCREENS } from "./screens.ts";
import "./shell.css";

export function App() {
  const { value: collections, error, isStale } = useCollections();
  const { screen, dataset, run } = useSignal(place);
  const names = collections?.flatMap(({ datasets }) => datasets.map(({ name }) => name)) ?? [];
  const unkept = useSignal(unsaved)?.run.summary.dataset;
  // A run that was just kept is on screen before the listing has it.
  const isThere = [...names, unkept].includes(dataset) || (isStale && run !== undefined);
  const shown = (isThere ? dataset : undefined) ?? names.at(0);
  useCommands();

  return (
    <div className="app">
      <Sidebar collections={collections ?? []} current={screen === "dataset" ? shown : undefined} />
      <main>
        <Failures />
        <Boundary key={screen}>
          {error && <Empty title="The workspace cannot be opened" text={error} />}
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
  const Content = SCREENS.find((screen) => screen.id === id)?.Content;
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
          <Button
            icon={X}
            aria-label="Dismiss"
            onPress={() => failures.set(texts.filter((other) => other !== text))}
          />
        </Banner>
      ))}
    </div>
  );
}
