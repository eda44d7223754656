import { FileSearch } from "lucide-react";
import { useEffect } from "react";
import { count } from "../../../shared/basics/wording.ts";
import { deliveryVerdict } from "../../../shared/export/delivery.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
import { deliveryWith, type OpenDelivery } from "../../../shared/workspace/deliveries.ts";
import { droppedFiles } from "../../state/dropped.ts";
import { go, goToDelivery, place, shownDelivery } from "../../state/place.ts";
import { useStored } from "../../state/queries.ts";
import { rechecking } from "../../state/runs.ts";
import { hasFilesOf, unsaved } from "../../state/saving.ts";
import { useSignal } from "../../state/signal.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { Select } from "../../ui/fields.tsx";
import { Banner, Empty } from "../../ui/messages.tsx";
import { Outcome } from "../../ui/Outcome.tsx";
import { writeToSenderOf } from "../letter/write.tsx";
import { HeaderActions } from "../run/HeaderActions.tsx";
import { checkTablesAgain, deliveryActions, exportDelivery, locateTables } from "./actions.tsx";
import { Relationships } from "./Relationships.tsx";
import { Tables } from "./Tables.tsx";
import "../run/run.css";
import "./delivery.css";

export default function DeliveryScreen() {
  const { name = "", date = "" } = useSignal(place).delivery ?? {};
  const unsavedRuns = [...useSignal(unsaved).values()].map(({ run }) => run);
  const {
    value: delivery,
    error,
    isStale,
  } = useStored(["delivery", name, date, unsavedRuns.map(({ summary }) => summary.key)], () =>
    deliveryWith(workspace, unsavedRuns, name, date),
  );
  const isGone = !delivery && !error && !isStale;
  useEffect(() => {
    if (isGone) go({ screen: "dataset" });
  }, [isGone]);
  useEffect(() => {
    shownDelivery.set(delivery);
    return () => shownDelivery.set(undefined);
  }, [delivery]);

  if (!delivery) return error && <Empty isScreen title="This delivery cannot be opened" text={error} />;
  return (
    <>
      <Header delivery={delivery} />
      <OutOfDateBanner delivery={delivery} />
      <div className="page delivery">
        <Tables delivery={delivery} />
        <Relationships delivery={delivery} />
      </div>
    </>
  );
}

function Header({ delivery }: { delivery: OpenDelivery }) {
  const { dataset: name, date, dates, passed, score } = delivery;

  return (
    <header className="run-header delivery-header">
      <h1 className="clip" title={name}>
        <bdi>{name}</bdi>
      </h1>
      <Select
        className="quiet"
        aria-label="Delivery"
        value={date}
        onChange={(other) => goToDelivery(name, other)}
        options={dates.toReversed().map((other) => [other, localDate(other)])}
      />
      <HeaderActions
        of="Delivery"
        onWrite={() => writeToSenderOf(delivery)}
        onExport={() => exportDelivery(delivery)}
        rare={deliveryActions(delivery)}
      />
      <div className="verdict">
        <strong>
          <Outcome passed={passed} text={deliveryVerdict(delivery)} />
        </strong>
        <span className="score push" title="The mean of its tables' scores">
          <span className="muted">Score</span>
          <strong>{score}</strong>
        </span>
      </div>
    </header>
  );
}

function OutOfDateBanner({ delivery }: { delivery: OpenDelivery }) {
  const isRechecking = useSignal(rechecking).length > 0;
  // `fileOf` reads it.
  useSignal(droppedFiles);
  const behind = delivery.tables.filter(({ isOutOfDate }) => isOutOfDate);
  if (behind.length === 0 || isRechecking) return null;
  const tables = count(behind.length, "table was", "tables were");
  return (
    <Banner
      isWarning
      text={`${tables} checked with other settings, rules or relationships than there are now.`}
    >
      {hasFilesOf(delivery) ? (
        <Button onPress={() => checkTablesAgain(delivery)}>Check again</Button>
      ) : (
        <Button icon={FileSearch} onPress={() => locateTables(delivery)}>
          Locate files
        </Button>
      )}
    </Banner>
  );
}
