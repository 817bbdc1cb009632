import { isAmount } from '../../column-roles.js';
import type { FilterPhrase } from './filter-phrases.js';
import type { Role } from './grammar.js';
import { has, is, type Token } from './tokens.js';

const CALCULATIONS: Role[] = ['sum', 'average', 'median', 'deviation', 'populationDeviation', 'max', 'min'];
const COUNTS: Role[] = ['count', 'howMany'];

const isComparison = ({ operands }: FilterPhrase): boolean => is(operands[0], 'amount');
const holdsAmounts = (token: Token | undefined): boolean => !!token?.columns?.some(isAmount);

/**
 * Gives back to the calculation the column that it shares with a filter: "total sales over 1,000" is the total of the
 * sales that are over 1,000. Undefined when that could also be a test of each group's total.
 */
export function withSharedColumn(rest: Token[], filters: FilterPhrase[]): Token[] | undefined {
  const comparisons = filters.filter((filter) => isComparison(filter) && filter.column);
  const [first] = comparisons;
  if (first && comparisons.length === 1 && rest.length === 1 && is(rest[0], ...CALCULATIONS))
    return [...rest, first.column!];

  for (const { column } of comparisons) {
    const before = rest.find(({ at, length }) => at + length === column!.at);
    if (is(before, ...CALCULATIONS)) return undefined;
  }
  const hasNoObject = rest.length > 0 && rest.every((token) => is(token, 'sum', ...COUNTS));
  return first && hasNoObject ? [...rest, { ...first.column!, role: 'rows', columns: undefined }] : rest;
}

/** Whether some filter may bear on less than the whole question, or on something other than its rows. */
export function hasDoubtfulScope(filters: FilterPhrase[], all: Token[], measures: Token[]): boolean {
  const measured = measures.filter((token) => is(token, 'column', 'rows', 'table'));
  const meaningful = all.filter((token) => !is(token, 'filler', 'is', 'preposition'));

  return filters.some((filter, index) => {
    const [first, last] = [filter.tokens[0]!, filter.tokens.at(-1)!];
    // "Total sales in East and total cost".
    const isInside = measured.some(({ at }) => at < first.at) && measured.some(({ at }) => at > last.at);
    if (isInside && has(measures, 'and')) return true;

    // "Excluding returns over 100" and "excluding East and 2024" may exclude more, or less, than the first word.
    const next = filters[index + 1];
    const touchesNext = next?.op !== '!=' && next?.tokens[0] === all[all.indexOf(last) + 1];
    if (filter.op === '!=' && next && touchesNext && !next.column && !is(last, 'besides')) return true;

    // "Sales by region over 1,000" and 销售额合计大于1000 test a total.
    if (!isComparison(filter) || filter.column) return false;
    const before = meaningful[meaningful.findIndex(({ at }) => at >= first.at) - 1];
    const endsTheQuestion = !measures.some(({ at }) => at > last.at);
    return endsTheQuestion
      ? !is(before, 'rows', 'table', 'source')
      : holdsAmounts(before) || is(before, ...CALCULATIONS);
  });
}
