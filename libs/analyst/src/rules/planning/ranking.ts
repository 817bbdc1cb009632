import { isAmount } from '../../column-roles.js';
import { type Group, type Measure, type Ranking, Refusal } from '../plan.js';
import type { Role } from '../reading/grammar.js';
import type { Parse } from '../reading/parse.js';
import { has, is } from '../reading/tokens.js';
import { reasons } from '../reasons.js';

const SUPERLATIVES: Role[] = ['max', 'min', 'latest', 'earliest'];
const RANKS: Role[] = [...SUPERLATIVES, 'top', 'bottom', 'rank', 'descending', 'ascending'];

export function rankingOf(parse: Parse, groups: Group[], measures: Measure[]): Ranking | undefined {
  const { frame } = parse;
  if (!has(frame, ...RANKS)) return undefined;
  checkDirection(parse);
  for (const group of groups) checkRanked(group, measures);
  return {
    descending: !has(frame, 'min', 'earliest', 'bottom', 'ascending'),
    isWithin: groups.length > 1,
    places:
      frame.find((token) => is(token, 'number'))?.number ??
      (has(frame, ...SUPERLATIVES) || groups.length > 1 ? 1 : undefined),
  };
}

/** In "top 3 regions by lowest cost", "lowest" may be the order or each region's minimum. "Maximum" is plain. */
function checkDirection({ frame, clauses }: Parse): void {
  if (has(frame, ...SUPERLATIVES, 'descending', 'ascending')) return;
  const word = clauses
    .flat()
    .find((token) => is(token, 'max', 'min', 'earliest') && !/^max|^最[高大]/i.test(token.text));
  if (word) throw new Refusal(reasons.unclearOrder(word.text));
}

/** "Top 3 sales by store" has the shape of "top 3 stores by sales", but does not ask to group by Sales. */
function checkRanked({ column: group }: Group, measures: Measure[]): void {
  if (isAmount(group) && measures.some(({ column }) => column && column.distinct <= group.distinct))
    throw new Refusal(reasons.ranksAmounts(group));
}
