import { Refusal } from '../plan.js';
import type { FilterPhrase } from '../reading/filter-phrases.js';
import type { Parse } from '../reading/parse.js';
import { has, is, namesTime, type Token } from '../reading/tokens.js';
import type { WrittenPeriod } from '../reading/written-periods.js';
import { reasons } from '../reasons.js';
import { isPeriod } from './conditions.js';
import { spansFor, type Timeline } from './timeline.js';
import { withYears } from './years.js';

export type Sides = [current: FilterPhrase, base: FilterPhrase];

/**
 * The two sides of a question that compares. A period beside the one before it, or the same one a year earlier,
 * becomes a request for the statistics tool instead, which can compare unfinished periods like for like.
 */
export async function takeSides(parse: Parse, timeline: Timeline): Promise<{ parse: Parse; sides?: Sides }> {
  const { comparison, requests, filters } = parse;
  if (!comparison) return stretchOnYearBefore(parse, timeline);
  if (requests.length > 0 || parse.per) throw new Refusal(reasons.unknownShape());
  const side = (operand: Token): FilterPhrase => ({ ...comparison, operands: [operand] });
  if (!isPeriod(comparison)) return { parse, sides: comparison.operands.map(side) as Sides };

  const operands = await datedOperands(comparison, timeline);
  const [first, second] = operands.map(({ period }) => spansFor('=', [period!])[0]!);
  const isBackwards = first!.start < second!.start;
  // 2025年1月比12月 is about the December before.
  if (isBackwards && comparison.isOrdered && !comparison.operands[1]!.period!.year)
    throw new Refusal(reasons.backwards());
  // "From November to February" crosses a new year.
  if (!isBackwards && has(comparison.tokens, 'to', 'between')) throw new Refusal(reasons.backwards());
  const [current, base] = (isBackwards && !comparison.isOrdered ? operands.toReversed() : operands) as [
    Token,
    Token,
  ];

  const role = growthBetween(current.period!, base.period!);
  if (!role || parse.frame.some((token) => !is(token, 'by', 'each')))
    return { parse, sides: [side(current), side(base)] };
  const request: Token = { ...current, role, text: '' };
  return { parse: { ...parse, filters: [side(current), ...filters], requests: [request] } };
}

/** 上半年同比 wants one rate for the half year, which is no period of the statistics tool. */
async function stretchOnYearBefore(
  parse: Parse,
  timeline: Timeline,
): Promise<{ parse: Parse; sides?: Sides }> {
  const { requests, filters, groups } = parse;
  const [stretch, other] = filters.filter(isPeriod);
  const isYearly =
    has(requests, 'yearOnYear') && requests.every((token) => is(token, 'yearOnYear', 'growth'));
  if (!isYearly || !stretch || other || groups.some(namesTime)) return { parse };
  const { grain, parts } = stretch.operands[0]!.period!;
  const isStretch = stretch.op === 'between' || (stretch.op === '=' && parts.length > 1);
  if (!isStretch || grain === 'year') return { parse };

  const operands = await datedOperands(stretch, timeline);
  if (!operands[0]!.period!.year) throw new Refusal(reasons.noYears((await timeline.locate(stretch)).column));
  const before = operands.map((token) => ({
    ...token,
    period: { ...token.period!, year: token.period!.year! - 1 },
  }));
  return {
    parse: { ...parse, requests: [], filters: filters.filter((filter) => filter !== stretch) },
    sides: [
      { ...stretch, operands },
      { ...stretch, operands: before },
    ],
  };
}

async function datedOperands(phrase: FilterPhrase, timeline: Timeline): Promise<Token[]> {
  const { periods } = await timeline.locate(withYears([phrase])[0]!);
  return phrase.operands.map((token, at) => ({ ...token, period: periods[at] }));
}

function growthBetween(current: WrittenPeriod, base: WrittenPeriod): 'growth' | 'yearOnYear' | undefined {
  if (current.parts.length > 1 || base.parts.length > 1) return undefined;
  const [now, before] = spansFor('=', [current, base]);
  if (before!.end === now!.start) return 'growth';
  return current.parts[0] === base.parts[0] && current.year === base.year! + 1 ? 'yearOnYear' : undefined;
}
