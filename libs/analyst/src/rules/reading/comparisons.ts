import type { FilterPhrase } from './filter-phrases.js';
import { has, is, namesTime, type Token } from './tokens.js';

export interface Words {
  filters: FilterPhrase[];
  rest: Token[];
}

/** Two periods, or two values of a column, of which the first is set against the second. */
export interface Comparison extends FilterPhrase {
  /** False for "growth in 2024 and 2025", which leaves it to time which is the base. */
  isOrdered: boolean;
}

/** Takes the two sides of 2025年比2024年增长 or "growth from January to June" out of the filters. */
export function takeComparison(words: Words): Words & { comparison?: Comparison } {
  const { filters, rest } = words;
  if (has(rest, 'yearOnYear', 'periodOnPeriod'))
    return { filters, rest: rest.filter((token) => !is(token, 'difference')) };

  const than = rest.find((token) => is(token, 'than'));
  const sides = than ? sidesAround(than, filters) : pairIn(words);
  const [first] = sides;
  if (!first) return words;
  return {
    filters: filters.filter((filter) => !sides.includes(filter)),
    rest: rest.filter((token) => token !== than && !is(token, 'growth', 'difference')),
    comparison: { ...first, op: '=', operands: sides.flatMap(({ operands }) => operands), isOrdered: !!than },
  };
}

/** A further filter after 比 may bear on the base alone. */
function sidesAround(than: Token, filters: FilterPhrase[]): FilterPhrase[] {
  const [base, further] = filters.filter(({ tokens }) => tokens[0]!.at > than.at);
  if (!base || further) return [];
  const current = filters.findLast((one) => one !== base && one.operands[0]?.role === base.operands[0]?.role);
  const isOne = ({ op, operands }: FilterPhrase): boolean =>
    op === '=' && operands.length === 1 && is(operands[0], 'period', 'value');
  return current &&
    isOne(current) &&
    isOne(base) &&
    (!base.column || base.column.text === current.column?.text)
    ? [current, base]
    : [];
}

/** "Monthly growth from January to June" is each month's, and "growth in East and West" is each region's. */
function pairIn({ filters, rest }: Words): FilterPhrase[] {
  const isByTime = rest.some(namesTime);
  if (isByTime || !has(rest, 'growth', 'difference')) return [];
  const pairs = filters.filter(({ op, operands }) => operands.length === 2 && op !== '!=');
  const periods = pairs.filter(({ operands }) => is(operands[0], 'period'));
  const isGap = rest.some((token) => is(token, 'difference') && /差|difference/i.test(token.text));
  const found =
    periods.length > 0 || !isGap ? periods : pairs.filter(({ operands }) => is(operands[0], 'value'));
  return found.length === 1 ? found : [];
}
