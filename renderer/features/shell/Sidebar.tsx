import { Ellipsis, Folder, Keyboard, Plus, Search } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import iconUrl from "../../../assets/icon.svg";
import type {
  CollectionListing,
  DatasetListing,
  DeliveryListing,
} from "../../../shared/workspace/overview.ts";
import { byDelivery } from "../../../shared/workspace/overview.ts";
import { DELIVERY_SCREEN, go, goToDelivery, goToRun, place } from "../../state/place.ts";
import { useSignal } from "../../state/signal.ts";
import { Button } from "../../ui/Button.tsx";
import { ActionMenu, Flyout } from "../../ui/popovers.tsx";
import { StoredArithmetic } from "../run/Arithmetic.tsx";
import { CollectionScore } from "../tags/CollectionScore.tsx";
import { COMMANDS } from "./commands.tsx";
import { keysOf } from "./keys.ts";
import { LastNotice } from "./LastNotice.tsx";
import { Sparkline } from "./Sparkline.tsx";
import { SCREENS } from "./screens.ts";

export function Sidebar({
  collections,
  current,
}: {
  collections: readonly CollectionListing[];
  current?: string;
}) {
  const { screen } = useSignal(place);
  return (
    <nav className="sidebar" aria-label="Workspace">
      <div className="brand">
        <img src={iconUrl} alt="" width={24} height={24} />
        <strong>Assay</strong>
        <ActionMenu
          trigger={<Button icon={Ellipsis} aria-label="Workspace actions" />}
          placement="bottom start"
          actions={[COMMANDS.backup, COMMANDS.restore, COMMANDS.sample]}
        />
      </div>
      <AriaButton className="side-item" onPress={COMMANDS.search.run}>
        <Search size={16} /> Search <kbd className="push">{keysOf(COMMANDS.search)}</kbd>
      </AriaButton>
      <AriaButton className="side-item" onPress={COMMANDS.open.run}>
        <Plus size={16} /> Check a file
      </AriaButton>
      <div className="collections">
        {collections.map((collection) => (
          <Collection key={collection.name ?? ""} {...{ collection, collections, current }} />
        ))}
      </div>
      <LastNotice />
      {SCREENS.map(({ id, title, icon: Icon }) => (
        <AriaButton
          key={id}
          className="side-item"
          aria-current={screen === id && "page"}
          onPress={() => go({ screen: id })}
        >
          <Icon size={16} /> {title}
        </AriaButton>
      ))}
      <AriaButton className="side-item" onPress={COMMANDS.shortcuts.run}>
        <Keyboard size={16} /> Keyboard <kbd className="push">?</kbd>
      </AriaButton>
    </nav>
  );
}

function Collection({
  collection,
  collections,
  current,
}: {
  collection: CollectionListing;
  collections: readonly CollectionListing[];
  current?: string;
}) {
  const { deliveries, alone } = byDelivery(collection, collections);
  return (
    <div>
      <div className="collection-name">
        <span className="clip">{collection.name ?? "Datasets"}</span>
        {collection.name !== undefined && <CollectionScore collection={collection} />}
      </div>
      <ul>
        {deliveries.map((delivery) => (
          <Delivery key={delivery.name} delivery={delivery} current={current} />
        ))}
        {alone.map((dataset) => (
          <Dataset key={dataset.name} dataset={dataset} title={dataset.name} current={current} />
        ))}
      </ul>
    </div>
  );
}

/** Its tables are listed only while it, or one of them, is on screen. */
function Delivery({ delivery, current }: { delivery: DeliveryListing; current?: string }) {
  const { name, date, score, passed, tables } = delivery;
  const { screen, delivery: shown } = useSignal(place);
  const isShown = screen === DELIVERY_SCREEN && shown?.name === name;
  return (
    <li>
      <AriaButton
        className="side-item"
        aria-current={isShown && "page"}
        onPress={() => goToDelivery(name, date)}
      >
        <Folder size={16} />
        <bdi className="clip" title={name}>
          {name}
        </bdi>
        <span className={`push ${passed ? "" : "fail"}`}>
          {score}
          <span className="unseen">{passed ? ", passed" : ", failed"}</span>
        </span>
      </AriaButton>
      {(isShown || tables.some((table) => table.name === current)) && (
        <ul className="delivered">
          {tables.map((table) => (
            <Dataset key={table.name} dataset={table} title={table.table} current={current} />
          ))}
        </ul>
      )}
    </li>
  );
}

function Dataset({ dataset, title, current }: { dataset: DatasetListing; title: string; current?: string }) {
  const { name, score, recent } = dataset;
  const { passed } = recent[recent.length - 1];
  const label = `Score of ${title}: ${score}, ${passed ? "passed" : "failed"}`;
  return (
    <li className="dataset" title={name}>
      <AriaButton
        className="side-item"
        aria-current={name === current && "page"}
        onPress={() => goToRun(name)}
      >
        <bdi className="clip">{title}</bdi>
        <Sparkline scores={recent.map((run) => run.scoreAsFound)} hasFailed={!passed} />
      </AriaButton>
      <Flyout
        label={label}
        trigger={
          <AriaButton className={`small-score ${passed ? "" : "fail"}`} aria-label={label}>
            {score}
          </AriaButton>
        }
      >
        <StoredArithmetic dataset={name} />
      </Flyout>
    </li>
  );
}
