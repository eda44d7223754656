import type { ReactNode } from "react";
import { Button } from "../../ui/Button.tsx";

interface Props {
  isValid: boolean;
  onApply(): unknown;
  onDiscard(): void;
  /** What applying would do. */
  children?: ReactNode;
}

export function DraftBar({ isValid, onApply, onDiscard, children = "Not applied yet." }: Props) {
  return (
    <div className="row draft">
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
