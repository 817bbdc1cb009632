import { isLabel } from '../../column-roles.js';
import type { Filter } from '../../tools.contract.js';
import { isCalendar } from '../calendar.js';
import type { Role } from './grammar.js';
import { is, type Token } from './tokens.js';
import { readAmount } from './written-amounts.js';

type Op = Filter['op'];

const BEFORE_AMOUNT: Partial<Record<Role, Op>> = { over: '>', atLeast: '>=', under: '<', atMost: '<=' };
const AFTER_AMOUNT: Partial<Record<Role, Op>> = { orMore: '>=', orLess: '<=' };
const BEFORE_PERIOD: Partial<Record<Role, Op>> = { after: '>', since: '>=', before: '<', until: '<=' };
const AFTER_PERIOD: Partial<Record<Role, Op>> = { afterwards: '>', onwards: '>=', beforehand: '<' };
const SILENT: Role[] = ['filler', 'preposition', 'source', 'noun', 'dated'];
/** After one of these, a column is a group or a measure, whatever follows it. */
const CLAIMS_A_COLUMN: Role[] = ['by', 'each', 'which', 'earliest', 'latest'];

/** One filter, in the question's words. */
export interface FilterPhrase {
  /** The column, where the question names it. */
  column?: Token;
  op: Op | 'between';
  /** Values, amounts or periods, all of one role. */
  operands: Token[];
  /** All that the phrase takes up. */
  tokens: Token[];
}

type Test = Pick<FilterPhrase, 'op' | 'operands'>;

/** Parts a question into its filters and the other words that mean something. */
export function takeFilters(all: Token[]): { filters: FilterPhrase[]; rest: Token[] } {
  const tokens = all.filter((token) => !is(token, ...SILENT));
  const filters: FilterPhrase[] = [];
  const rest: Token[] = [];
  for (let at = 0; at < tokens.length;) {
    const followsFilter = at > 0 && filters.at(-1)?.tokens.at(-1) === tokens[at - 1];
    const filter = new FilterReader(all, tokens, at).read(followsFilter);
    if (filter) filters.push(filter);
    else rest.push(tokens[at]!);
    at += filter?.tokens.length ?? 1;
  }
  return { filters, rest: rest.filter((token) => !is(token, 'is')) };
}

function testIn(adjective: Token): Test {
  if (is(adjective, 'empty', 'notEmpty'))
    return { op: is(adjective, 'empty') ? 'empty' : 'not_empty', operands: [] };
  const zero: Token = { ...adjective, role: 'amount', text: '0', gap: '', amount: readAmount('0') };
  return { op: is(adjective, 'negative') ? '<' : '>', operands: [zero] };
}

class FilterReader {
  private at: number;
  private column: Token | undefined;

  constructor(
    private readonly all: Token[],
    private readonly tokens: Token[],
    private readonly start: number,
  ) {
    this.at = start;
  }

  read(followsFilter: boolean): FilterPhrase | undefined {
    const isJoined = followsFilter && this.take('and');
    this.take('where', 'with');
    let not = this.take('not');
    const adjective = this.take('empty', 'negative', 'positive');
    if (!is(this.tokens[this.at - 1], ...CLAIMS_A_COLUMN)) this.column = this.take('column');
    // In "quantity for orders over 1,000", the comparison is not about the quantity.
    if (this.column && (this.column.grain || this.isCutOff(this.column))) return undefined;
    const verb = this.take('is');
    // In "sales not in East" and "by region excluding East", the column before is not the filter's.
    if (!not && (verb || !this.column)) not = this.take('not');
    not ??= this.take('isNot');

    const test = adjective ? testIn(adjective) : this.test(!!verb || is(not, 'isNot'));
    if (!test) return undefined;
    // 华东和台灯 could be either of them or both.
    if (isJoined && !this.column && !not && is(test.operands[0], 'value') && this.follows('value'))
      return undefined;
    // 剔除退货后
    if (is(not, 'not') && is(test.operands[0], 'value')) this.take('afterwards');
    const isNegated = !!this.take('besides') || !!not;
    if ((isNegated && test.op !== '=') || (test.operands.length === 0 && !this.column)) return undefined;
    const tokens = this.tokens.slice(this.start, this.at);
    return { column: this.column, op: isNegated ? '!=' : test.op, operands: test.operands, tokens };
  }

  private test(isStated: boolean): Test | undefined {
    const adjective = this.take('empty', 'notEmpty', 'negative', 'positive');
    if (adjective) return testIn(adjective);
    const start = this.at;
    for (const read of [() => this.values(isStated), () => this.periods(), () => this.amounts(isStated)]) {
      const test = read();
      if (test) return test;
      this.at = start;
    }
    return undefined;
  }

  private values(isStated: boolean): Test | undefined {
    const first = this.tokens[this.at];
    const owns = (column: Token | undefined, value: Token | undefined): boolean =>
      !!value?.values?.some((one) => column?.columns?.includes(one.column));
    if (!first?.values || (this.column && !(owns(this.column, first) && (isStated || this.touches(first)))))
      return undefined;

    const operands = this.list('value', ({ values = [] }) =>
      values.some(({ column }) => first.values!.some((one) => one.column === column)),
    );
    const next = this.tokens[this.at];
    if (!this.column && owns(next, first) && this.touches(next!)) this.column = this.take('column');
    else this.take('kind');
    const isSure = !!this.column || operands.some(({ isWeak }) => !isWeak) || this.standsAsValue(first);
    return isSure ? { op: '=', operands } : undefined;
  }

  /** "For IT", "excluding returned" and "returned orders", but not "a" in "what is a total" or "cost of sales". */
  private standsAsValue(token: Token): boolean {
    const place = this.all.indexOf(token);
    const [before, after] = [this.all[place - 1], this.all[place + 1]];
    const isExact = token.values!.some(({ cell }) => cell === token.text);
    if (is(before, 'not') || (isExact && /^(for|in)$/i.test(before?.text ?? ''))) return true;
    const describesRows =
      is(after, 'rows', 'table', 'source') || (is(before, 'is') && is(this.all[place - 2], 'rows', 'table'));
    return describesRows && /^(.{3,}|\p{Script=Han}{2})$/u.test(token.text);
  }

  private periods(): Test | undefined {
    if (this.column && !this.column.columns!.some(isCalendar)) return undefined;
    const range = this.range('period');
    if (range) return range;
    const lead = this.takeOp({ ...BEFORE_PERIOD, ...(this.column && BEFORE_AMOUNT) });
    const operands = this.list('period');
    if (operands.length === 0) return undefined;
    const tail = this.takeOp(AFTER_PERIOD);
    const op = lead ?? tail ?? '=';
    return (tail && tail !== op) || (op !== '=' && operands.length > 1) ? undefined : { op, operands };
  }

  private amounts(isStated: boolean): Test | undefined {
    const columns = this.column?.columns;
    if (columns && !columns.some(({ type }) => type === 'number')) return undefined;
    const range = this.range('amount');
    if (range) return range;
    const lead = this.takeOp(BEFORE_AMOUNT);
    const operands = this.list('amount');
    const op = lead ?? this.takeOp(AFTER_AMOUNT);
    if (op) return operands.length === 1 ? { op, operands } : undefined;
    // "Store ID 2" names a store, but "sales 2" is no filter.
    const isEquation =
      columns && operands[0] && (isStated || (columns.every(isLabel) && this.touches(operands[0])));
    return isEquation ? { op: '=', operands } : undefined;
  }

  private range(role: Role): Test | undefined {
    const start = this.at;
    const between = this.take('between');
    const low = this.take(role);
    const link = this.take('to', 'and');
    const high = this.take(role);
    const isClosed = !!this.take('rangeEnd');
    const isLinked = link ? is(link, 'to') || !!between || isClosed : high?.gap.trim() === '-';
    // The dash of a range is no minus.
    if (low && high && isLinked)
      return { op: 'between', operands: [low, link ? high : { ...high, gap: '' }] };
    this.at = start;
    return undefined;
  }

  private list(role: Role, belongs: (token: Token) => boolean = () => true): Token[] {
    const items: Token[] = [];
    for (;;) {
      const skip = items.length > 0 && is(this.tokens[this.at], 'and', 'or', 'versus') ? 1 : 0;
      const item = this.tokens[this.at + skip];
      if (!item || item.role !== role || !belongs(item)) return items;
      // "March in 2025" and 2025年，3月 are one period, which two filters make.
      if (!skip && items[0]?.period && items[0].period.grain !== item.period?.grain) return items;
      items.push(item);
      this.at += skip + 1;
    }
  }

  private isCutOff(column: Token): boolean {
    const next = this.tokens[this.at]?.at ?? 0;
    return this.all.some((token) => is(token, 'source') && token.at > column.at && token.at < next);
  }

  private follows(role: Role): boolean {
    return is(this.tokens[this.start - 1], role);
  }

  /** Whether no word stands between the token and the one before it that means something. */
  private touches(token: Token): boolean {
    return !is(this.all[this.all.indexOf(token) - 1], ...SILENT);
  }

  private take(...roles: Role[]): Token | undefined {
    return is(this.tokens[this.at], ...roles) ? this.tokens[this.at++] : undefined;
  }

  private takeOp(ops: Partial<Record<Role, Op>>): Op | undefined {
    const word = this.take(...(Object.keys(ops) as Role[]));
    return word && ops[word.role];
  }
}
