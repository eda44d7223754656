import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef, useState } from "react";
import { count, formatNumber, quoteAll } from "../../../shared/basics/wording.ts";
import { Button } from "../../ui/Button.tsx";
import { SearchInput } from "../../ui/fields.tsx";
import { chooseKey } from "../changes/KeyDialog.tsx";
import { useRun } from "../run/current.ts";
import { ColumnDetail } from "./ColumnDetail.tsx";
import { ColumnRow } from "./ColumnRow.tsx";
import "./columns.css";

const ROW_HEIGHT = 37;

export default function ColumnsTab() {
  const run = useRun();
  const { columns, key } = run.report;
  const [search, setSearch] = useState("");
  const [opened, setOpened] = useState<string>();
  const listed = columns.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: listed.length,
    getScrollElement: () => scroller.current,
    getItemKey: (at) => listed[at].name,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });

  return (
    <>
      <div className="toolbar">
        <SearchInput label="Find a column" value={search} onChange={setSearch} />
        <span className="clip muted">
          {key
            ? `Key: ${quoteAll(key.columns)}, ${key.origin === "stated" ? "as set" : "as the values suggest"}`
            : "No key was found"}
        </span>
        <Button look="link" onPress={() => chooseKey(run)}>
          Set the key
        </Button>
        <span className="push muted" role="status">
          {listed.length < columns.length && `${formatNumber(listed.length)} of `}
          {count(columns.length, "column")}
        </span>
      </div>
      <div className="column-head" aria-hidden>
        <div className="column-row">
          {[
            "",
            "Name",
            "Type and role",
            "Distribution",
            "Range or commonest",
            "Missing",
            "Distinct",
            "Findings",
          ].map((title) => (
            <span key={title}>{title}</span>
          ))}
        </div>
      </div>
      <div className="column-list" ref={scroller}>
        <ul style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ key, index, start }) => {
            const column = listed[index];
            const isOpen = opened === column.name;
            return (
              <li
                key={key}
                ref={list.measureElement}
                data-index={index}
                aria-posinset={index + 1}
                aria-setsize={listed.length}
                style={{ top: start }}
              >
                <ColumnRow
                  column={column}
                  isOpen={isOpen}
                  onToggle={() => setOpened(isOpen ? undefined : column.name)}
                />
                {isOpen && <ColumnDetail column={column} />}
              </li>
            );
          })}
        </ul>
      </div>
    </>
  );
}
