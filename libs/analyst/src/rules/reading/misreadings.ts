import type { Grammar, Role } from './grammar.js';
import { keyOf, rowNouns, tableNames } from '../names.js';
import type { CatalogTable } from '../../catalog.js';
import { is, type Token } from './tokens.js';

const TAKES_A_COLUMN: Role[] = ['by', 'each', 'and', 'which', 'top', 'bottom', 'number', 'rank'];
const COMPARES: Role[] = ['max', 'min', 'latest', 'earliest', 'top', 'bottom', 'rank'];

/** Whether some word, in the place where it stands, cannot have the role that this segmentation gives it. */
export function isMisreading(all: Token[], table: CatalogTable, grammar: Grammar): boolean {
  const tokens = all.filter(({ role }) => role !== 'filler' && role !== 'is');
  const wordsFor = (role: Role): string[] => grammar.words[role]?.split('|') ?? [];

  return tokens.some((token, index) => {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    switch (token.role) {
      case 'preposition':
        // "sales for IN": a preposition with no object has taken a value for a word.
        return !after || is(after, 'preposition', 'by', 'and');
      case 'noun':
        // "Age values" and "the value of Age" name a column, but "how many columns" does not.
        return !is(before, 'column') && !(is(after, 'preposition') && is(tokens[index + 2], 'column'));
      case 'and':
        // 总和 is one word.
        return !!before && isOneOf(before.text + token.text, wordsFor('sum'));
      case 'number': {
        // 3个月份 is three months, but 3月份 is March.
        const next = all[all.indexOf(token) + 1];
        return (
          !is(before, 'top', 'bottom') && is(next, 'column') && /^\p{Script=Han}/u.test(next?.text ?? '')
        );
      }
      case 'source':
        // With a sheet called Sales: "per sale", "the highest sales year", "sales count" beside a column Count.
        if (is(before, ...TAKES_A_COLUMN)) return true;
        // "Returned orders" are some of the rows.
        if (before?.columns?.some(({ type, distinct }) => type !== 'number' && distinct === 2)) return true;
        if (is(before, 'preposition') || !isOneOf(token.text, [...tableNames(table), ...rowNouns(table)]))
          return false;
        return (
          is(before, ...COMPARES) || is(after, ...COMPARES) || isOneOf(after?.text ?? '', wordsFor('count'))
        );
      default:
        return false;
    }
  });
}

function isOneOf(text: string, names: string[]): boolean {
  return names.some((name) => keyOf(name) === keyOf(text));
}
