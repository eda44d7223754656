import { CircleCheck, CircleX, Repeat } from "lucide-react";
import { useId, useMemo, useRef } from "react";
import { Button } from "react-aria-components";
import { diagramOf } from "../../../shared/delivery/diagram.ts";
import type { OpenDelivery } from "../../../shared/workspace/deliveries.ts";
import { goToRun } from "../../state/place.ts";
import { useSize } from "../../ui/size.ts";

/** Each arrow points from a table to its parent. The list below it says the same in words. */
export function Diagram({ delivery: { relationships, tables } }: { delivery: OpenDelivery }) {
  const frame = useRef<HTMLElement>(null);
  const room = useSize(frame).width || undefined;
  const { width, height, boxes, arrows } = useMemo(
    () => diagramOf(relationships, room),
    [relationships, room],
  );
  const head = useId();
  return (
    <figure ref={frame} className="diagram" aria-label="Diagram of the relationships">
      <div style={{ width, height }}>
        <svg width={width} height={height} aria-hidden="true">
          <marker
            id={head}
            viewBox="0 0 8 8"
            refX={8}
            refY={4}
            markerWidth={8}
            markerHeight={8}
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0,0 L8,4 L0,8 z" fill="context-stroke" />
          </marker>
          {arrows.map(({ id, path, label, isDiscovered }) => (
            <g key={id} className={label ? "fail" : "muted"}>
              <path d={path} markerEnd={`url(#${head})`} strokeDasharray={isDiscovered ? "4 3" : undefined} />
              {label && (
                <text x={label.x} y={label.y}>
                  {label.text}
                </text>
              )}
            </g>
          ))}
        </svg>
        {boxes.map(({ table, title, x, y, width, height, refersToItself }) => {
          const run = tables.find(({ name }) => name === table);
          const Icon = run?.report.passed ? CircleCheck : CircleX;
          return (
            <Button
              key={table}
              style={{ left: x, top: y, width, height }}
              onPress={() => run && goToRun(run.summary.dataset, run.summary.key, "findings")}
            >
              <Icon size={14} className={run?.report.passed ? "pass" : "fail"} />
              <bdi className="clip">{title}</bdi>
              {refersToItself && <Repeat size={12} className="itself" />}
            </Button>
          );
        })}
      </div>
    </figure>
  );
}
