import type { Column } from '@app/sheets/reading.contract.js';
import type { Grammar, Role } from './grammar.js';
import { atomsOf, columnAliases, keyOf, tableNames, withTotalsInFront } from './names.js';
import type { RuleTable } from './plan.js';

// A larger number is more likely a year or an amount than a number of places.
const MOST_PLACES = 100;
const LONGEST_NAME_IN_ATOMS = 60;

interface Meaning {
  role: Role;
  /** Every column that the text fits equally well. */
  columns?: Column[];
  number?: number;
}

export interface Token extends Meaning {
  text: string;
  /** How many atoms it covers. */
  length: number;
}

/** For each atom of a question, the tokens that may start there: the longest first, and columns before words. */
export type Choices = Token[][];

export function tokenChoices(question: string, table: RuleTable, grammar: Grammar): Choices {
  const known = vocabulary(table, grammar);
  const wording = withTotalsInFront(question, table);
  const atoms = atomsOf(wording);
  return atoms.map((first, index) => {
    let key = '';
    const byLength = atoms.slice(index, index + LONGEST_NAME_IN_ATOMS).map((last, extra) => {
      key += last.text;
      const text = wording.slice(first.start, last.end);
      const number = /^\d+$/.test(text) ? Number(text) : grammar.readNumber(key);
      const numbers: Meaning[] = number && number <= MOST_PLACES ? [{ role: 'number', number }] : [];
      return [...(known.get(key) ?? []), ...numbers].map((meaning) => ({
        ...meaning,
        text,
        length: extra + 1,
      }));
    });
    return byLength.reverse().flat();
  });
}

/** Every way to cover the whole question with tokens. There is none if a single word is unknown. */
export function segmentations(choices: Choices): Iterable<Token[]> {
  const reachesEnd = new Set([choices.length]);
  for (let at = choices.length - 1; at >= 0; at--) {
    if (choices[at]?.some(({ length }) => reachesEnd.has(at + length))) reachesEnd.add(at);
  }
  function* from(at: number): Generator<Token[]> {
    if (at === choices.length) yield [];
    for (const token of choices[at] ?? []) {
      if (!reachesEnd.has(at + token.length)) continue;
      for (const rest of from(at + token.length)) yield [token, ...rest];
    }
  }
  return from(0);
}

function vocabulary(table: RuleTable, grammar: Grammar): Map<string, Meaning[]> {
  const known = new Map<string, Meaning[]>();
  const add = (key: string, role: Role): void => {
    const meanings = known.get(key) ?? [];
    if (meanings.some((meaning) => meaning.role === role)) return;
    // Beside a column called 数量, "产品数量" is no sure request for a count.
    if (role === 'count' && meanings.some(({ columns }) => columns)) return;
    known.set(key, [...meanings, { role }]);
  };

  const aliased = columnsByKey(table.columns, columnAliases);
  const named = columnsByKey(table.columns, ({ name }) => [name]);
  for (const [key, columns] of [...aliased, ...named]) known.set(key, [{ role: 'column', columns }]);

  for (const [role, phrases] of Object.entries(grammar.words)) {
    for (const phrase of phrases.split('|')) add(keyOf(phrase), role as Role);
  }
  for (const name of new Set(tableNames(table))) {
    add(keyOf(name), 'table');
    for (const source of [name, ...grammar.sources(name)]) add(keyOf(source), 'source');
  }
  return known;
}

function columnsByKey(columns: Column[], namesOf: (column: Column) => string[]): Map<string, Column[]> {
  const found = new Map<string, Column[]>();
  for (const column of columns) {
    for (const key of new Set(namesOf(column).map(keyOf)))
      found.set(key, [...(found.get(key) ?? []), column]);
  }
  return found;
}
