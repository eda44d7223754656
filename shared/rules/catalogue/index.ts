import type { RuleType } from "../definition.ts";
import { isAddress } from "./address.ts";
import { aggregationComparison } from "./aggregates.ts";
import { anomaly } from "./anomaly.ts";
import { maxRemoved, neverChanges, neverDecreases } from "./changes.ts";
import { entityResolution } from "./entities.ts";
import { predictedBy, satisfiesExpression, userDefinedFunction } from "./expressions.ts";
import { typeConformity } from "./formats.ts";
import { expectedValues, valueConformity } from "./lists.ts";
import { between, equalTo, maxValue, minValue, notNegative, positive } from "./numbers.ts";
import { equalToField, greaterThanField, lessThanField } from "./pairs.ts";
import {
  containsCreditCard,
  containsEmail,
  containsSocialSecurityNumber,
  containsUrl,
  isCreditCard,
} from "./personal.ts";
import { anyNotNull, completeness, notNull, requiredValues } from "./presence.ts";
import { query } from "./query.ts";
import { existsIn, isReplicaOf, notExistsIn } from "./references.ts";
import { expectedSchema, fieldCount } from "./schema.ts";
import { isType, matchesPattern, maxLength, minLength } from "./text.ts";
import { afterDateTime, beforeDateTime, betweenTimes, notFuture, timeliness } from "./times.ts";
import { sum } from "./totals.ts";
import { metric, volumetric } from "./trends.ts";
import { distinctCount, unique, uniqueness } from "./unique.ts";
import { minPartitionSize, timeDistributionSize } from "./volume.ts";

/** Every type of rule, in the order that the docs and the editor list them. */
export const RULE_TYPES: readonly RuleType[] = [
  ...[notNull, anyNotNull, completeness, requiredValues],
  ...[between, minValue, maxValue, positive, notNegative, equalTo],
  ...[minLength, maxLength, matchesPattern, isType, expectedValues, valueConformity, typeConformity],
  ...[isCreditCard, containsCreditCard, containsEmail, containsUrl, containsSocialSecurityNumber, isAddress],
  ...[fieldCount, expectedSchema],
  ...[equalToField, greaterThanField, lessThanField, satisfiesExpression, query, userDefinedFunction],
  ...[existsIn, notExistsIn, isReplicaOf, aggregationComparison],
  ...[unique, uniqueness, entityResolution, distinctCount],
  ...[predictedBy, sum, metric, anomaly],
  ...[afterDateTime, beforeDateTime, betweenTimes, notFuture, timeliness],
  ...[minPartitionSize, timeDistributionSize, volumetric],
  ...[neverChanges, neverDecreases, maxRemoved],
];

const BY_NAME = Object.fromEntries(RULE_TYPES.map((ruleType) => [ruleType.type, ruleType]));

/** For a rule that has been through the plan's schema. */
export const typeOf = (rule: { type: string }): RuleType => BY_NAME[rule.type];
