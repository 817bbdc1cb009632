import { CLAUSE, rolePattern, spell, type Grammar, type Role } from './grammar.js';
import { isMisreading } from './misreadings.js';
import type { RuleTable } from './plan.js';
import { segmentations, tokenChoices, type Token } from './tokens.js';

// These bound the work on a text that is no simple question anyway.
const MOST_SEGMENTATIONS = 500;
const MOST_TOKENS = 40;

const UNSPOKEN: Role[] = ['source', 'noun', 'preposition', 'filler'];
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
    if (tokens.length > MOST_TOKENS || isMisreading(all, table, grammar)) continue;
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

function spelled(tokens: Token[]): string {
  return spell(tokens.map(({ role }) => role));
}
