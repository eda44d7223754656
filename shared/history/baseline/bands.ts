import { from, op } from "arquero";
import { levelled, type Point } from "./levels.ts";
import { NORMAL_FREEDOM, tCriticalValue } from "./student.ts";

// Prediction intervals from Student's t, around the mean of recent runs or around their least-squares trend.

export interface Series {
  /** Oldest first. */
  points: readonly Point[];
  today: Point;
  /** A change this small is never worth an alarm. */
  minEffectSize: number;
  /** The chance of a false alarm that this series may take. */
  risk: number;
}

export interface Band {
  low: number;
  high: number;
}

interface Moments {
  series: number;
  runs: number;
  meanDay: number;
  mean: number;
  dayVariance: number;
  variance: number;
  covariance: number;
  noise: number;
  last: number;
}

/** A slope counts as a trend when chance would give it this seldom. */
const TREND_RISK = 0.02;
/** Scatter up to this many times the sampling variance is put down to sampling. */
const SAMPLING_ALLOWANCE = 1.5;

/** Where each series should be today, or nothing while it has fewer than `learning` normal values. */
export function bandsOf(all: readonly Series[], lookback: number, learning: number): (Band | undefined)[] {
  const steady = all.map(({ points, today, minEffectSize }) => levelled(points, today, minEffectSize));
  const baseline = steady.flatMap(({ points }, series) =>
    points
      .slice(-lookback)
      .map(({ day, value, noise }) => ({ series, day: day - all[series].today.day, value, noise })),
  );
  const bands: (Band | undefined)[] = all.map(() => undefined);
  if (baseline.length === 0) return bands;

  const moments = from(baseline)
    .groupby("series")
    .rollup({
      runs: op.count(),
      meanDay: op.mean("day"),
      mean: op.mean("value"),
      dayVariance: op.variance("day"),
      variance: op.variance("value"),
      covariance: op.covariance("day", "value"),
      noise: op.mean("noise"),
    })
    .objects() as Omit<Moments, "last">[];
  for (const fitted of moments.filter(({ runs }) => runs >= Math.min(learning, lookback))) {
    const { points, offset } = steady[fitted.series];
    const { low, high } = predict({ ...fitted, last: points[points.length - 1].value }, all[fitted.series]);
    bands[fitted.series] = { low: low + offset, high: high + offset };
  }
  return bands;
}

/** A prediction interval. Sampling noise is known in advance, so only the variance beyond it needs Student's t. */
function predict(moments: Moments, { today, minEffectSize, risk }: Series): Band {
  const { runs, noise, last } = moments;
  const { centre, variance, freedom, uncertainty } = fitTrend(moments) ?? fitLevel(moments);
  const sampling = tCriticalValue(risk, NORMAL_FREEDOM) ** 2 * (today.noise ** 2 + uncertainty * noise ** 2);
  const excess = Math.max(0, variance - SAMPLING_ALLOWANCE * noise ** 2);
  const wandering = runs > 1 ? tCriticalValue(risk, freedom) ** 2 * excess * (1 + uncertainty) : 0;
  const halfWidth = Math.max(minEffectSize, Math.sqrt(SAMPLING_ALLOWANCE * sampling + wandering));
  // The band always holds the last value, even for a metric that has been climbing.
  return {
    low: Math.min(centre - halfWidth, last - minEffectSize),
    high: Math.max(centre + halfWidth, last + minEffectSize),
  };
}

const fitLevel = ({ runs, mean, variance }: Moments) => ({
  centre: mean,
  variance: variance || 0,
  freedom: runs - 1,
  uncertainty: 1 / runs,
});

function fitTrend({ runs, mean, meanDay, variance, dayVariance, covariance }: Moments) {
  const freedom = runs - 2;
  if (freedom < 2 || !(variance > 0 && dayVariance > 0)) return undefined;
  const slope = covariance / dayVariance;
  const residual = (Math.max(0, variance - slope * covariance) * (runs - 1)) / freedom;
  const daySquares = dayVariance * (runs - 1);
  if (Math.abs(slope) <= tCriticalValue(TREND_RISK, freedom) * Math.sqrt(residual / daySquares))
    return undefined;
  return {
    centre: mean - slope * meanDay,
    variance: residual,
    freedom,
    uncertainty: 1 / runs + meanDay ** 2 / daySquares,
  };
}
