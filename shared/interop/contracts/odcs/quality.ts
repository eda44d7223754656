import Big from "big.js";
import { quote } from "../../../basics/wording.ts";
import type { Demand, PlanDraft } from "../draft.ts";
import type { Field } from "../field.ts";
import { Arguments, Quality } from "./document.ts";
import { METRICS, type Metric } from "./metrics.ts";

/** What a metric must be. With `from`, it is its distance from that number that must be so. */
interface Bound {
  comparison: "lt" | "lte" | "eq" | "gte" | "gt";
  limit: Big;
  from?: Big;
}

/** These checks of version 3.0 need no operator. */
const MEANING_NONE = ["validValues", "nullCheck"];
const KINDS: Record<string, string> = { sql: "SQL check", text: "described check", custom: "custom check" };

/** The checks of a table, or of its `field`. */
export function demandQuality(
  draft: PlanDraft,
  checks: readonly Quality[],
  { place, field, fields }: { place: string; field?: Field; fields: readonly Field[] },
): void {
  for (const [at, check] of checks.entries()) {
    const { type = "library", metric: metricName = check.rule, unit = "rows", validValues, pattern } = check;
    const given = { validValues, pattern, ...check.arguments };
    const isUnderstood =
      type === "library" &&
      ["rows", "percent"].includes(unit) &&
      Object.keys(given).every((key) => Object.hasOwn(Arguments.shape, key));
    const metric = isUnderstood ? METRICS.get(metricName)?.(field, given, fields) : undefined;
    const bounds = boundsOf(check);
    const label = check.name?.trim() || check.id?.trim();
    if (!metric || bounds.length === 0) {
      const kind = Object.hasOwn(KINDS, type) ? KINDS[type] : "check";
      const called = label || metricName;
      draft.skip(`the ${kind} ${called ? quote(called) : `number ${at + 1}`} on ${quote(place)}`);
      continue;
    }
    const severity = /^(?:info|warn)/i.test(check.severity ?? "") ? "warn" : undefined;
    const tags = check.tags.length > 0 ? check.tags : undefined;
    for (const bound of bounds)
      draft.add(label || metric.title, { ...demandOf(metric, bound, unit === "percent"), severity, tags });
  }
}

/** The standard's ranges leave out their ends. Gives none if any bound is unknown or not a number. */
function boundsOf(check: Quality): Bound[] {
  const { mustBe, mustNotBe, mustBeBetween = [], mustNotBeBetween } = check;
  const isUnknown = (key: string) => key.startsWith("must") && !Object.hasOwn(Quality.shape, key);
  const isNoNumber = (limit: unknown) => limit !== undefined && !Number.isFinite(limit);
  if (Object.keys(check).some(isUnknown) || [mustBe, mustNotBe].some(isNoNumber)) return [];
  const limits: [Bound["comparison"], unknown][] = [
    ["eq", mustBe],
    ["gt", check.mustBeGreaterThan],
    ["gte", check.mustBeGreaterOrEqualTo],
    ["lt", check.mustBeLessThan],
    ["lte", check.mustBeLessOrEqualTo],
    ["gt", mustBeBetween[0]],
    ["lt", mustBeBetween[1]],
  ];
  const bounds = limits.flatMap(([comparison, limit]): Bound[] =>
    typeof limit === "number" ? [{ comparison, limit: Big(limit) }] : [],
  );
  if (typeof mustNotBe === "number") bounds.push({ comparison: "gt", limit: Big(0), from: Big(mustNotBe) });
  if (mustNotBeBetween) {
    const [low, high] = mustNotBeBetween;
    bounds.push({
      comparison: "gte",
      limit: Big(high).minus(low).abs().div(2),
      from: Big(high).plus(low).div(2),
    });
  }
  const meansNone = bounds.length === 0 && MEANING_NONE.includes(check.rule ?? "");
  return meansNone ? [{ comparison: "eq", limit: Big(0) }] : bounds;
}

/** A rule on rows shows where the fault is, so it is chosen wherever it says the same. */
function demandOf(
  { count, none, share }: Metric,
  { comparison, limit, from }: Bound,
  isPercent: boolean,
): Demand {
  const isAtMostZero = (comparison === "eq" || comparison === "lte") && limit.eq(0);
  const isUnderOneRow = comparison === "lt" && limit.eq(1) && !isPercent;
  if (none && (isAtMostZero || isUnderOneRow)) return none;
  const isLargestShare = isPercent && comparison === "lte" && limit.gt(0) && limit.lte(100);
  if (share && isLargestShare) return { ...share, coverage: Big(100).minus(limit).toNumber() };

  const measured = isPercent ? `100 * (${count}) / greatest(count(*), 1)` : count;
  return {
    type: "aggregationComparison",
    expression: from ? `abs(${measured} - (${from.toFixed()}))` : measured,
    comparison,
    referenceExpression: limit.toFixed(),
  };
}
