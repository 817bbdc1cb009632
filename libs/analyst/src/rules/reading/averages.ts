import { isAmount, isFlow } from '../../column-roles.js';
import { REQUESTS } from './grammar.js';
import { has, is, namesTime, type Token } from './tokens.js';

const PER = /^(per|每.*)$/i;

/**
 * Finds the month in "average monthly sales", which is the average of the months' totals, and leaves the total.
 * "Average sales by month" and "average price per month" are each month's average row, and stay as they are.
 */
export function takeDivisor(tokens: Token[]): { tokens: Token[]; per?: Token } {
  const without = (...taken: Token[]): Token[] => tokens.filter((token) => !taken.includes(token));
  const average = tokens.find((token) => is(token, 'average', 'perPeriod'));
  if (!average || has(tokens, ...REQUESTS)) return { tokens };
  if (is(average, 'perPeriod')) return { tokens: without(average), per: average };

  const place = tokens.indexOf(average);
  const addsUp = tokens.every(({ columns = [] }) => columns.filter(isAmount).every(isFlow));
  const namesATotal = is(tokens[place + 1], 'sum', 'count');
  for (const [at, token] of tokens.entries()) {
    const next = tokens[at + 1];
    const isPer = is(token, 'each') && PER.test(token.text);
    // The average per row is the plain one.
    if (isPer && is(next, 'rows')) return { tokens: without(token, next!) };
    const per = is(token, 'periodic') ? token : isPer && is(next, 'column') && next;
    if (!per || !addsUp) continue;

    const isTime = namesTime(per);
    const isBefore = tokens[place - 1] === per;
    if (at === place + 1 || (at > place && (isTime || namesATotal)) || (isBefore && isTime))
      return { tokens: without(average, token, per), per };
  }
  return { tokens };
}
