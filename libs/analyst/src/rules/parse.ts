import { CLAUSE, rolePattern, spell, type Grammar, type Role } from './grammar.js';
import { keyOf, tableNames } from './names.js';
import type { RuleTable } from './plan.js';
import { segmentations, tokenChoices, type Token } from './tokens.js';

// These bound the work on a text that is no simple question anyway.
const MOST_SEGMENTATIONS = 500;
const MOST_TOKENS = 40;

const UNSPOKEN: Role[] = ['source', 'preposition', 'filler'];
const TAKES_A_COLUMN: Role[] = ['by', 'each', 'and', 'which', 'top', 'bottom', 'number', 'rank'];
const COMPARES: Role[] = ['max', 'min', 'latest', 'earliest', 'top', 'bottom', 'rank'];
const CLAUSES = rolePattern(`${CLAUSE} (and | $)`, 'gy');

/** A question's tokens, sorted by the part that they play in its shape. */
export interface Parse {
  table: RuleTable;
  clauses: Token[][];
  groups: Token[];
  /** The words between the measures and the groups, which say how to rank. */
  frame: Token[];
  /** The words that were taken as the table's name. */
  tableWords: string[];
}

export function parse(question: string, table: RuleTable, grammar: Grammar): Parse | undefined {
  let tried = 0;
  for (const all of segmentations(tokenChoices(question, table, grammar))) {
    if (++tried > MOST_SEGMENTATIONS) break;
    const tokens = all.filter(({ role }) => !UNSPOKEN.includes(role));
    if (tokens.length > MOST_TOKENS || dropsMeaning(all, table, grammar)) continue;
    const roles = spelled(tokens);
    const places = grammar.shapes.find((shape) => shape.test(roles))?.exec(roles)?.indices?.groups;
    if (!places) continue;

    const part = (name: string): Token[] => tokens.slice(...(places[name] ?? [0, 0]));
    const measures = [...part('measures'), ...part('verb')];
    const groups = part('groups');
    return {
      table,
      clauses: clausesOf(measures),
      groups: groups.filter(({ role }) => role === 'column'),
      frame: tokens.filter((token) => !measures.includes(token) && !groups.includes(token)),
      tableWords: all.filter(({ role }) => role === 'table' || role === 'source').map(({ text }) => text),
    };
  }
  return undefined;
}

function clausesOf(measures: Token[]): Token[][] {
  const matches = [...spelled(measures).matchAll(CLAUSES)];
  const clauses = matches.map(({ 0: found, index }) => measures.slice(index, index + found.length));
  return clauses.length > 0 ? clauses : [measures];
}

/** Whether a word that this segmentation would leave out stands where it says something. */
function dropsMeaning(all: Token[], table: RuleTable, grammar: Grammar): boolean {
  const tokens = all.filter(({ role }) => role !== 'filler');
  const isAmong = (token: Token | undefined, roles: Role[]): boolean => !!token && roles.includes(token.role);
  const isOneOf = (token: Token | undefined, names: string[]): boolean =>
    !!token && names.some((name) => keyOf(name) === keyOf(token.text));

  return tokens.some((token, index) => {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    // "sales for IN", "sales for Value": the preposition's object is a value.
    if (token.role === 'preposition') return !after || after.role === 'preposition';
    if (token.role !== 'source') return false;
    // With a sheet called Sales: "per sale", "the highest sales year", "sales count" beside a column Count.
    if (isAmong(before, TAKES_A_COLUMN)) return true;
    if (before?.role === 'preposition' || !isOneOf(token, tableNames(table))) return false;
    if (isAmong(before, COMPARES) || isAmong(after, COMPARES)) return true;
    return isOneOf(after, grammar.words.count?.split('|') ?? []);
  });
}

function spelled(tokens: Token[]): string {
  return spell(tokens.map(({ role }) => role));
}
