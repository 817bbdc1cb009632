import type { CatalogTable } from '../../catalog.js';
import { keyOf } from '../names.js';
import type { Setting } from '../plan.js';
import { chinese } from './chinese.js';
import { english } from './english.js';
import { CHECKS, GROWTHS } from './grammar.js';
import { parse, type Parse } from './parse.js';
import { has, tokenChoices } from './tokens.js';
import { attempt, type Attempt, unknownPhrases } from './unknown-words.js';
import { holding, isStatement, type Value, valuesIn, valuesNear } from './values.js';
import type { Findings } from './vocabulary.js';

const GRAMMARS = [english, chinese];
// A question with more unknown words is not a slip of one name.
const MOST_LOOKED_UP = 2;

/** What could be made of a question that no table fits. */
export interface Failure extends Attempt {
  phrases: string[];
  nearValues: Value[];
}

export type Reading = { parses: [Parse, ...Parse[]]; values: Value[] } | { failure: Failure };

/** Parses a question against each table that it may be about. */
export async function readQuestion(question: string, setting: Setting): Promise<Reading> {
  const { catalog, activeTable, now } = setting;
  const stored = [...new Set([...catalog.tables, ...(activeTable ? [activeTable] : [])])];
  const long = [...new Set(stored.flatMap((table) => catalog.longTablesOf(table)))].filter(
    (one) => !stored.includes(one),
  );
  const lines = stored.flatMap(linesOf);
  const tables = [...stored, ...long, ...lines];
  const findings: Findings = { values: await valuesIn(question, tables, setting), partial: [] };

  const parsesIn = (some: CatalogTable[]): Parse[] =>
    some.flatMap((table) => {
      for (const grammar of GRAMMARS) {
        const parsed = parse(tokenChoices(question, table, grammar, findings, now), table, grammar);
        if (parsed) return [parsed];
      }
      return [];
    });
  const read = (): Reading | undefined => {
    const found = inLongForm(preferred(parsesIn(stored), setting), parsesIn(long), setting);
    const [first, ...others] =
      found.length > 0 ? found : preferred(parsesIn(lines).filter(namesALine), setting);
    return first && { parses: [first, ...others], values: findings.values };
  };

  const reading = read();
  if (reading) return reading;
  const best = (activeTable ? [activeTable, ...catalog.longTablesOf(activeTable)] : [...stored, ...long])
    .flatMap((table) =>
      GRAMMARS.map((grammar) =>
        attempt(question, table, tokenChoices(question, table, grammar, findings, now)),
      ),
    )
    .reduce((fewest, next) => (next.unknown.length < fewest.unknown.length ? next : fewest));
  const phrases = unknownPhrases(question, best.unknown);

  const nearValues: Value[] = [];
  for (const phrase of phrases.length <= MOST_LOOKED_UP ? phrases.filter(isWord) : []) {
    const near = await valuesNear(phrase, [best.table, ...linesOf(best.table)], setting);
    const columns = best.table.columns.filter(({ name }) => keyOf(name).includes(keyOf(phrase)));
    findings.partial.push({ phrase, columns, values: holding(phrase, near) });
    nearValues.push(...near);
  }
  return (findings.partial.length > 0 && read()) || { failure: { ...best, phrases, nearValues } };
}

function isWord(phrase: string): boolean {
  return /\p{Script=Han}{2}|\p{L}{3}/u.test(phrase);
}

/** A statement's profits and totals, under the label that each has in the sheet. */
function linesOf({ totals }: CatalogTable): CatalogTable[] {
  if (!totals || !isStatement(totals)) return [];
  return [{ ...totals, columns: totals.columns.filter(({ type }, at) => at === 0 || type !== 'text') }];
}

/** The lines overlap, so they can be looked up but not added or counted. */
function namesALine({ filters, requests, groups, clauses, comparison, per }: Parse): boolean {
  const isLookUp =
    requests.length + groups.length === 0 &&
    !comparison &&
    !per &&
    clauses.flat().every(({ role }) => role === 'column' || role === 'and');
  return (
    isLookUp && filters.length > 0 && filters.every(({ op, operands }) => op === '=' && !!operands[0]?.values)
  );
}

/** A table that the question names comes first, then the one that the user chose. */
function preferred(parses: Parse[], { activeTable }: Setting): Parse[] {
  const named = parses.filter(({ tableWords }) => tableWords.length > 0);
  const isActive = ({ table }: Parse): boolean =>
    table === activeTable || table.name === activeTable?.totals?.name;
  const fitting = named.length > 0 ? named : parses;
  return fitting.some(isActive) ? fitting.filter(isActive) : activeTable ? named : fitting;
}

/** Turns to the long table when a question is about periods that lie across columns, sheets or files. */
function inLongForm(parses: Parse[], long: Parse[], { catalog, activeTable }: Setting): Parse[] {
  const longOf = (table: CatalogTable): Parse[] =>
    catalog
      .longTablesOf(table)
      .flatMap((one) => long.filter((parsed) => parsed.table === one))
      .slice(0, 1);
  if (parses.length === 0)
    return [...new Set((activeTable ? [activeTable] : catalog.tables).flatMap(longOf))];

  const fitting = parses.flatMap((parsed) => {
    const [whole] = longOf(parsed.table);
    if (!whole) return [parsed];
    if (has(whole.requests, ...GROWTHS, 'trend')) return [whole];
    // 各部门占比 is of all the months, where each has a column of its own.
    const takesColumns = has(parsed.requests, ...CHECKS, 'correlation', 'heatmap', 'scatter');
    if (parsed.clauses.length === 0 && !takesColumns && parses.length === 1) return [whole];
    if (parsed.tableWords.length > 0 || parses.length === 1) return [parsed];
    const isAboutTime = whole.all.some(({ role, grain }) => role === 'period' || grain);
    return isAboutTime ? [whole] : [whole, parsed];
  });
  return [...new Set(fitting)];
}
