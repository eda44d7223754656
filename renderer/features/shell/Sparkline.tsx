const [WIDTH, HEIGHT, DOT] = [44, 16, 2];
/** A smaller range would make a lost point look like a collapse. */
const MIN_RANGE = 20;

export function Sparkline({ scores, hasFailed }: { scores: readonly number[]; hasFailed: boolean }) {
  if (scores.length < 2) return null;
  const range = Math.max(MIN_RANGE, 100 - Math.min(...scores));
  const points = scores.map((score, at) => [
    DOT + (at / (scores.length - 1)) * (WIDTH - 2 * DOT),
    DOT + ((100 - score) / range) * (HEIGHT - 2 * DOT),
  ]);
  const [x, y] = points[points.length - 1];
  return (
    <svg className="sparkline push" width={WIDTH} height={HEIGHT} aria-hidden="true">
      <polyline points={points.join(" ")} fill="none" stroke="var(--muted)" strokeLinejoin="round" />
      <circle cx={x} cy={y} r={DOT} fill={hasFailed ? "var(--fail)" : "var(--muted)"} />
    </svg>
  );
}
