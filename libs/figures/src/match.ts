import { currenciesDiffer } from '@app/language';
import type { Decimal } from 'decimal.js';
import type { Claim } from './claims.js';
import type { Fact } from './facts.js';
import type { Attribution } from './labels/attribution.js';

const ABOUT =
  /(?:\b(?:about|around|roughly|approx(?:\.|imately)?|nearly|almost)|[~≈约近])[ *为是有\\$¥€£]*$/i;
const MOST_JUDGED = 100;
const COUNTED_THING = /^[ *]*\p{L}/u;

const FALLING =
  /\b(?:decreas|declin|drop|fall|fell|down|los[st]|lower|less|fewer|below|short|negative|reduc|shr[iau]nk|deficit|behind)|[降减跌亏低少缩滑↓▼]|负(?!责)/i;
const RISING = /\b(?:increas|ris[ei]|rose|gr[eo]w(?!th)|gain|up\b|higher)|(?<!负)增[长加]|[涨升↑▲+]/i;
const DIRECTION = new RegExp(`${FALLING.source}|${RISING.source}`, 'gi');
const NEXT_WORDS = /^[ *]*\p{Script=Han}{0,4}[a-z-]*(?: [a-z]+)?/iu;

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
  const mayDropSign = claim.value.isPositive() && tellsOfAFall(claim);

  const supports = (fact: Fact, factor: number): boolean => {
    const isNear = (value: Decimal, written: Decimal): boolean =>
      value.times(factor).minus(written).abs().lte(tolerance);
    return (
      isNear(mayDropSign ? fact.value.abs() : fact.value, claim.value) &&
      !fact.typed.some((constant) => isNear(constant, claim.value.abs()))
    );
  };

  // Exact arithmetic is slow, so floats pick and order the few facts that are worth it.
  const size = claim.value.abs().toNumber();
  const reach = tolerance.toNumber() + size * 1e-9;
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

/** "Fell by 12%" and "12% lower" state -12%. What counts is the last word of direction before it, or one just after. */
function tellsOfAFall({ header, before, after }: Claim): boolean {
  const sentence = before.split(/[。；;]|\. /).at(-1)!;
  const lastWord = `${header} ${sentence}`.match(DIRECTION)?.at(-1) ?? '';
  const nextWords = NEXT_WORDS.exec(after)![0];
  return FALLING.test(lastWord) || FALLING.test(nextWords);
}

/** Half of the last written place. After "about", trailing zeros are not places, within 5% of the figure. */
function toleranceOf({ value, step, before }: Claim): Decimal {
  // The extra millionth lets 2.675, which a float holds as 2.67499…, round either way.
  const exact = step.times(0.5000005);
  if (!ABOUT.test(before) || !step.eq(1)) return exact;
  const zeros = value.precision(true) - value.precision();
  return exact.times(10 ** zeros).clamp(exact, exact.plus(value.abs().times(0.05)));
}

/** The factors that turn the fact into the unit in which the claim is written. */
function unitFactors({ multiplier, step, after, currency }: Claim, fact: Fact): number[] {
  if (fact.isCount && (currency || multiplier < 1)) return [];
  if (currenciesDiffer(currency, fact.unit)) return [];
  if (isRowCount(fact)) return multiplier === 1 && step.eq(1) && COUNTED_THING.test(after) ? [1] : [];

  const converted = fact.scale === multiplier ? 1 : Number((fact.scale / multiplier).toPrecision(12));
  // A bare number may repeat the cell and leave its unit unsaid. But 1,200 万元 is not 1,200 元.
  if (multiplier === 1) return currency && fact.scale >= 1000 ? [converted] : [...new Set([converted, 1])];
  // A column of unknown unit may hold percentages. Up to 1 it is taken for a fraction: 0.38 is not 0.38%.
  return multiplier === 0.01 && fact.scale === 1 && fact.size > 1 ? [converted, 1] : [converted];
}
