// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a text have only their order
import { TriangleAlert } from "lucide-react";
import { shorten } from "../../shared/basics/wording.ts";
import { splitAtStraySpaces } from "../../shared/export/excerpts.ts";

interface Props {
  text: string | null;
  longest?: number;
}

/** A value from the file. Null, empty text and stray spaces each look different, and nothing in it is obeyed. */
export function CellText({ text, longest = 200 }: Props) {
  if (!text) return <span className="absent">{text === null ? "null" : '""'}</span>;
  const parts = splitAtStraySpaces(shorten(text, longest));
  return (
    <bdi>
      {parts.map((part, at) =>
        at % 2 === 1 ? (
          <span key={at} className="stray">
            {"·".repeat(part.length)}
          </span>
        ) : (
          part
        ),
      )}
    </bdi>
  );
}

export const Flag = () => <TriangleAlert className="flag" size={12} role="img" aria-label="Flagged" />;
