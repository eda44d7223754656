// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a text have only their order

/** The catalogue's words, in which backticks mark code. */
export const Prose = ({ text }: { text: string }) =>
  text.split("`").map((part, at) =>
    at % 2 === 1 ? (
      <code key={at} className="mono">
        {part}
      </code>
    ) : (
      part
    ),
  );
