import { X } from "lucide-react";
import type { ReactNode } from "react";

export function Chip({ text, lead, onRemove }: { text: string; lead?: ReactNode; onRemove(): void }) {
  return (
    <span className="chip" title={text}>
      {lead}
      <bdi className="clip">{text}</bdi>
      <button type="button" aria-label={`Remove ${text}`} onClick={onRemove}>
        <X size={12} />
      </button>
    </span>
  );
}
