import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { type Notice, notice } from "../../state/notices.ts";
import { useSignal } from "../../state/signal.ts";
import { Button } from "../../ui/Button.tsx";

const NOTICE_MS = 12_000;

/** What Assay has just done. It stands in the sidebar, where it covers and moves nothing of the work. */
export function LastNotice() {
  const told = useSignal(notice);
  return <div role="status">{told && <Told told={told} />}</div>;
}

function Told({ told }: { told: Notice }) {
  const [isAttended, setIsAttended] = useState(false);
  useEffect(() => {
    if (isAttended) return;
    const timer = setTimeout(() => notice.get() === told && notice.set(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [told, isAttended]);

  const attention = { onHoverChange: setIsAttended, onFocusChange: setIsAttended };
  return (
    <div className="notice">
      <p>{told.text}</p>
      {told.action && (
        <Button look="link" {...attention} onPress={() => told.action?.run()}>
          {told.action.label}
        </Button>
      )}
      <Button icon={X} aria-label="Dismiss" {...attention} onPress={() => notice.set(undefined)} />
    </div>
  );
}
