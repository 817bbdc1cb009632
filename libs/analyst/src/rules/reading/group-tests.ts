import { isAmount } from '../../column-roles.js';
import type { FilterPhrase } from './filter-phrases.js';
import { GROUP, MEASURE, shapes, spell } from './grammar.js';
import { is, type Token } from './tokens.js';

export const TESTED_GROUPS = shapes(
  `which? ${GROUP} [with where]? ${MEASURE} test`, // customers with total sales over 1,000
  `${MEASURE} test ${GROUP} which?`, // 销售额超过1000的客户
  `which? ${GROUP} test (?<measures> rows)`, // customers with more than 5 orders
);

/** Reads the only comparison as one that each group has to pass, if the question then asks for those groups. */
export function asTestOfGroups(
  rest: Token[],
  filters: FilterPhrase[],
): { tokens: Token[]; test: FilterPhrase } | undefined {
  const [test, other] = filters.filter(
    ({ op, operands }) => is(operands[0], 'amount') && !['=', '!='].includes(op),
  );
  if (!test || other) return undefined;
  const [operand] = test.operands as [Token];
  const tokens = rest.toSpliced(
    rest.filter(({ at }) => at < operand.at).length,
    0,
    ...(test.column ? [test.column] : []),
    { ...operand, role: 'test' },
  );
  const roles = spell(tokens.map(({ role }) => role));
  const place = TESTED_GROUPS.map((shape) => shape.exec(roles)?.indices?.groups?.groups).find(Boolean);
  return place && !tokens[place[0]]!.columns?.some(isAmount) ? { tokens, test } : undefined;
}
