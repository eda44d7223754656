/** With this many degrees of freedom, Student's t is as good as the normal distribution. */
export const NORMAL_FREEDOM = 200;

const known = new Map<string, number>();

/** How many standard errors a value strays, on either side, with the given probability. */
export function tCriticalValue(probability: number, degreesOfFreedom: number): number {
  const freedom = Math.max(1, Math.min(NORMAL_FREEDOM, degreesOfFreedom));
  const key = `${probability} ${freedom}`;
  let limit = known.get(key);
  if (limit === undefined) {
    let [low, high] = [0, Math.PI / 2];
    for (let step = 0; step < 40; step++) {
      const angle = (low + high) / 2;
      if (1 - shareWithin(angle, freedom) > probability) low = angle;
      else high = angle;
    }
    limit = Math.sqrt(freedom) * Math.tan(low);
    known.set(key, limit);
  }
  return limit;
}

/** The share of Student's distribution within ±√freedom · tan(angle). For whole degrees of freedom it is a finite series. */
function shareWithin(angle: number, freedom: number): number {
  const isOdd = freedom % 2 === 1;
  let term = isOdd ? Math.cos(angle) : 1;
  let series = 0;
  for (let power = Number(isOdd); power <= freedom - 2; power += 2) {
    series += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}
