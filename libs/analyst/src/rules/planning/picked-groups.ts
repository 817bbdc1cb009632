import { type Group, type Measure, Refusal, type Subject } from '../plan.js';
import { has, is } from '../reading/tokens.js';
import { reasons } from '../reasons.js';
import { byAmounts } from './conditions.js';
import { checkAbsence, isUnique } from './measures.js';
import type { Planning } from './planning.js';

/** 有哪些产品 names no measure, and asks for the groups themselves. */
export function isListing({ parse: { clauses, frame } }: Planning): boolean {
  return clauses.length === 0 && frame.length === 1 && is(frame[0], 'which');
}

/** What a group has to pass, for a question that asks which groups there are. */
export async function testsOf(
  planning: Planning,
  [group]: Group[],
  [measure]: Measure[],
): Promise<Subject['tests']> {
  const { parse, chooser } = planning;
  const { test, table, filters } = parse;
  if (!group || !measure || (!test && !isListing(planning))) return undefined;
  checkAbsence(group.column, filters, table);
  if (!test) {
    const comparesAmounts = filters.some(({ op, operands }) => op !== '=' && has(operands, 'amount'));
    if (comparesAmounts && !isUnique(group.column, table))
      throw new Refusal(reasons.testOfTotals(group.column));
    return [];
  }

  if (measure.column && measure.aggregate !== 'distinct') {
    const column = { ...test.operands[0]!, columns: [measure.column] };
    return (await byAmounts({ ...test, column }, table, chooser)).conditions;
  }
  const { value, multiplier, unit } = test.operands[0]!.amount!;
  // "Customers with orders over 1,000" is about the size of an order, and "more than 5 orders" about their number.
  const isCount = has(parse.clauses.flat(), 'count') || parse.clauses[0]![0]!.at > test.operands[0]!.at;
  if (!isCount || test.op === 'between' || multiplier < 1 || !/^[个人次]?$/.test(unit))
    throw new Refusal(reasons.unknownShape());
  return [{ op: test.op, values: [value.times(multiplier).toFixed()] }];
}
