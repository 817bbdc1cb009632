import type { Decimal } from 'decimal.js';
import type { Claim } from './claims.js';
import type { Fact } from './facts.js';

const ABOUT =
  /(?:\b(?:about|around|roughly|approx(?:\.|imately)?|nearly|almost)|[~≈约近])[ *为是有\\$¥€£]*$/i;
const FALLING =
  /\b(?:decreas|declin|drop|fall|fell|down|los[st]|lower|less|fewer|below|short|negative|reduc|shr[iau]nk|deficit|behind)|[降减跌亏负低少缩滑]/i;
const COUNTED_THING = /^[ *]*(?!元|yuan|dollars|USD)\p{L}/u;

/** The fact that supports a claim best: one whose row is named on the same line, then the closest, then the latest. */
export function bestFactFor(claim: Claim, facts: Fact[]): Fact | undefined {
  const tolerance = toleranceOf(claim);
  const line = claim.before + claim.after;
  // "Fell by 12%" states -12%. Without such a word the sign has to agree.
  const impliesMinus = FALLING.test(line);
  const distance = (value: Decimal): Decimal =>
    (impliesMinus && claim.value.isPositive() ? value.abs() : value).minus(claim.value).abs();

  const [best] = facts
    .flatMap((fact) => {
      const factor = unitFactors(claim, fact).find((one) => distance(fact.value.times(one)).lte(tolerance));
      if (factor === undefined) return [];
      const isTyped = fact.typed.some((constant) =>
        constant.times(factor).minus(claim.value.abs()).abs().lte(tolerance),
      );
      if (isTyped) return [];
      const named = fact.labels.some((label) => line.includes(label));
      return { fact, named, distance: distance(fact.value.times(factor)) };
    })
    .reverse()
    .sort(
      (a, b) =>
        Number(b.named) - Number(a.named) ||
        a.distance.cmp(b.distance) ||
        isRowCount(a.fact) - isRowCount(b.fact),
    );
  return best?.fact;
}

const isRowCount = (fact: Fact): number => Number(fact.source.row === undefined);

/** Half of the last written place. After "about", trailing zeros are not places, within 5% of the figure. */
function toleranceOf({ value, step, before }: Claim): Decimal {
  // The extra millionth lets 2.675, which a float holds as 2.67499…, round either way.
  const exact = step.times(0.5000005);
  if (!ABOUT.test(before) || !step.eq(1)) return exact;
  const zeros = /0*$/.exec(value.toFixed())![0].length;
  return exact.times(10 ** zeros).clamp(exact, exact.plus(value.abs().times(0.05)));
}

/** The factors that turn the fact into the unit in which the claim is written. */
function unitFactors({ multiplier, step, after }: Claim, fact: Fact): number[] {
  if (isRowCount(fact)) return multiplier === 1 && step.eq(1) && COUNTED_THING.test(after) ? [1] : [];

  const converted = Number((fact.scale / multiplier).toPrecision(12));
  // A bare number may repeat the cell, leaving its unit to a table's header.
  if (multiplier === 1) return [converted, 1];
  if (multiplier !== 0.01) return [converted];
  if (fact.isCount) return [];
  // A column of unknown unit may hold percentages. Up to 1 it is taken for a fraction: 0.38 is not 0.38%.
  return fact.scale === 1 && fact.value.abs().gt(1) ? [converted, 1] : [converted];
}
