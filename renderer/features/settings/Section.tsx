import type { ReactNode } from "react";
import { Button } from "../../ui/Button.tsx";

export function Section({ title, about, children }: { title: string; about: string; children: ReactNode }) {
  return (
    <section className="setting" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <p className="muted">{about}</p>
      </div>
      <div className="stack">{children}</div>
    </section>
  );
}

interface DraftProps {
  isValid: boolean;
  onApply(): unknown;
  onDiscard(): void;
  /** What applying would do. */
  children?: ReactNode;
}

export function DraftBar({ isValid, onApply, onDiscard, children = "Not applied yet." }: DraftProps) {
  return (
    <div className="draft">
      <div role="status">{isValid ? children : "Complete the marked fields to go on."}</div>
      <Button look="quiet" onPress={onDiscard}>
        Discard
      </Button>
      <Button look="primary" isDisabled={!isValid} onPress={onApply}>
        Apply
      </Button>
    </div>
  );
}
