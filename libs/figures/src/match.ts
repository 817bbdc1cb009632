import { currenciesDiffer } from '@app/language';
import type { Decimal } from 'decimal.js';
import type { Claim } from './claims.js';
import { mayDropSign, reversesGrowth } from './direction.js';
import type { Fact } from './facts.js';
import type { Attribution } from './labels/attribution.js';

const ABOUT =
  /(?:\b(?:about|around|roughly|approx(?:\.|imately)?|nearly|almost|just (?:under|below|over|above)|close to)|[~≈约近])[ *为是有\\$¥€£]*$/i;
const OVER = /(?:\b(?:over|above|more than|exceed(?:s|ed|ing)?)|超过?|突破|逾)[ *\\$¥€£]*$/i;
const MOST_JUDGED = 100;
const COUNTED_THING = /^[ *]*\p{L}/u;

/**
 * The fact that supports a claim best: the one whose labels the text gives it, then the closest, then the latest.
 * `belongsTo` is set when every fact with that number is about something else than the text says.
 */
export function bestFactFor(
  claim: Claim,
  facts: Fact[],
  attribution: Attribution,
): { fact: Fact; belongsTo?: string } | undefined {
  const tolerance = toleranceOf(claim);
  const headroom = headroomOf(claim);

  const supports = (fact: Fact, factor: number): boolean => {
    const isNear = (value: Decimal, written: Decimal): boolean =>
      value.times(factor).minus(written).abs().lte(tolerance);
    const value = fact.value.isNegative() && mayDropSign(claim, fact.name) ? fact.value.abs() : fact.value;
    const excess = value.times(factor).minus(claim.value);
    return (
      (isNear(value, claim.value) || (excess.gt(0) && excess.lt(headroom))) &&
      !reversesGrowth(claim, fact.name, fact.value) &&
      !fact.typed.some((constant) => isNear(constant, claim.value.abs()))
    );
  };

  // Exact arithmetic is slow, so floats pick and order the few facts that are worth it.
  const size = claim.value.abs().toNumber();
  const reach = Math.max(tolerance.toNumber(), headroom.toNumber()) + size * 1e-9;
  const isClose = (other: number): boolean => other >= size - reach && other <= size + reach;

  const matches = facts
    .filter((fact) => isClose(fact.size) || isClose((fact.size * fact.scale) / claim.multiplier))
    .flatMap((fact) =>
      unitFactors(claim, fact).map((factor) => ({
        fact,
        factor,
        distance: Math.abs(fact.size * factor - size),
      })),
    )
    .reverse()
    .sort((a, b) => a.distance - b.distance || isRowCount(a.fact) - isRowCount(b.fact));

  // Hundreds of cells may hold a 0 or a 1. Those whose label is on the claim's line are judged first.
  const line = claim.before + claim.after;
  const isNamed = ({ fact }: { fact: Fact }): boolean =>
    fact.subjects().some(({ own }) => line.includes(own[0]!));
  const named = matches.length > MOST_JUDGED ? matches.filter(isNamed) : [];
  const fitting = [];
  const misplaced = [];
  for (const { fact, factor } of new Set([...named, ...matches])) {
    if (!supports(fact, factor)) continue;
    const judged = { fact, ...attribution.fit(claim, fact) };
    if (judged.belongsTo) misplaced.push(judged);
    else if (fitting.push(judged) >= (named.length > 0 ? 1 : MOST_JUDGED)) break;
  }
  return (fitting.length > 0 ? fitting : misplaced).sort((a, b) => b.agreements - a.agreements)[0];
}

const isRowCount = (fact: Fact): number => Number(fact.source.row === undefined);

/** Half of the last written place. After "about", trailing zeros are not places, within 5% of the figure. */
function toleranceOf({ value, step, before }: Claim): Decimal {
  // The extra millionth lets 2.675, which a float holds as 2.67499…, round either way.
  const exact = step.times(0.5000005);
  if (!ABOUT.test(before) || !step.eq(1)) return exact;
  const zeros = value.precision(true) - value.precision();
  return exact.times(10 ** zeros).clamp(exact, exact.plus(value.abs().times(0.05)));
}

/** "Over 100,000" is a fair way to tell 103,598: its trailing zeros are not places, within 10% of the figure. */
function headroomOf({ value, step, before }: Claim): Decimal {
  if (!OVER.test(before) || value.lte(0)) return step.times(0);
  const zeros = step.eq(1) ? value.precision(true) - value.precision() : 0;
  return step.times(10 ** zeros).clamp(0, value.times(0.1));
}

/** The factors that turn the fact into the unit in which the claim is written. */
function unitFactors({ multiplier, step, after, currency }: Claim, fact: Fact): number[] {
  if (fact.isCount && (currency || multiplier < 1)) return [];
  if (currenciesDiffer(currency, fact.unit)) return [];
  if (isRowCount(fact)) return multiplier === 1 && step.eq(1) && COUNTED_THING.test(after) ? [1] : [];

  const converted = fact.scale === multiplier ? 1 : Number((fact.scale / multiplier).toPrecision(12));
  // A bare number may repeat the cell and leave its unit unsaid. But 1,200 万元 is not 1,200 元.
  if (multiplier === 1) return currency && fact.scale >= 1000 ? [converted] : [...new Set([converted, 1])];
  // A column of unknown unit may hold percentages. Up to 1 it is a fraction, unless its code has a factor of 100.
  const mayBePercent = fact.size > 1 || fact.typed.some((constant) => constant.eq(100));
  return multiplier === 0.01 && fact.scale === 1 && mayBePercent ? [converted, 1] : [converted];
}
