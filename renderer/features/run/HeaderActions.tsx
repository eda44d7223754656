import { Download, Ellipsis, Mail } from "lucide-react";
import { attempt } from "../../state/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { type Action, ActionMenu } from "../../ui/popovers.tsx";

interface Props {
  of: "Run" | "Delivery";
  onWrite(): Promise<void>;
  onExport(): void;
  rare: readonly Action[];
}

export function HeaderActions({ of, onWrite, onExport, rare }: Props) {
  return (
    <>
      <span className="push" />
      <Button icon={Mail} onPress={() => attempt(onWrite)}>
        Write to the sender
      </Button>
      <Button icon={Download} onPress={onExport}>
        Export
      </Button>
      <ActionMenu trigger={<Button icon={Ellipsis} aria-label={`${of} actions`} />} actions={rare} />
    </>
  );
}
