import { isAmount } from '../../column-roles.js';
import { REQUESTS } from './grammar.js';
import { has, is, type Token } from './tokens.js';

/** Leaves out the requests, and writes "monthly" as "each month" and "A against B" as "A and B". */
export function plainForm(rest: Token[], hasRequests: boolean): Token[] {
  const tokens = withoutWhole(withoutAll(rest)).flatMap((token, at, others): Token[] => {
    const next = others[at + 1];
    if (is(token, ...REQUESTS) || (is(token, 'and') && is(next, ...REQUESTS) && !is(next, 'correlation')))
      return [];
    if (is(token, 'periodic', 'who'))
      return [
        { ...token, role: is(token, 'who') ? 'which' : 'each' },
        { ...token, role: 'column' },
      ];
    const isPair = hasRequests && is(token, 'versus', 'with') && is(next, 'column');
    return [isPair ? { ...token, role: 'and' } : token];
  });
  // "Total monthly sales" is each month's total. "Average monthly sales" is not each month's average.
  const [first, each, grain, ...others] = tokens;
  return is(first, 'sum') && each?.grain && is(each, 'each') ? [each, grain!, first!, ...others] : tokens;
}

/** A total "across all regions" is the total. An average across them may be that of their totals. */
function withoutAll(tokens: Token[]): Token[] {
  const at = tokens.findIndex((token) => is(token, 'all'));
  const namesLabels = at >= 0 && tokens[at + 1]?.columns?.every(({ type }) => type === 'text');
  return namesLabels && has(tokens, 'sum') && !has(tokens, 'count', 'howMany')
    ? tokens.toSpliced(at, 2)
    : tokens;
}

/** In 华东销售额占总销售额的比例, the whole is the measure again. Any other whole stays, and fits no shape. */
function withoutWhole(tokens: Token[]): Token[] {
  const [from, to] = [
    tokens.findIndex((token) => is(token, 'outOf')),
    tokens.findIndex((token) => is(token, 'share')),
  ];
  if (from < 0 || to < from) return tokens;
  const [before, whole] = [tokens.slice(0, from), tokens.slice(from + 1, to)];
  const isRepeated = (token: Token): boolean =>
    is(token, 'sum') || before.some(({ text }) => text === token.text);
  const hasMeasure = before.some(
    (token) => token.columns?.some(isAmount) ?? is(token, 'rows', 'table', 'count'),
  );
  if (whole.every(isRepeated)) return [...before, ...tokens.slice(to)];
  return hasMeasure ? tokens : [...before, ...whole, ...tokens.slice(to)];
}
