import type { CatalogTable } from '../../catalog.js';
import { isAmount } from '../../column-roles.js';
import { keyOf, tableNames } from '../names.js';
import { takeDivisor } from './averages.js';
import { isOutOfPlace } from './bound-words.js';
import { type Comparison, takeComparison } from './comparisons.js';
import { type FilterPhrase, takeFilters } from './filter-phrases.js';
import { hasDoubtfulScope, withSharedColumn } from './filter-scope.js';
import {
  CHECKS,
  CLAUSE,
  type Grammar,
  GROUP,
  GROUPS,
  MEASURE,
  MEASURES,
  REQUESTS,
  rolePattern,
  shapes,
  spell,
} from './grammar.js';
import { asTestOfGroups, TESTED_GROUPS } from './group-tests.js';
import { isMisreading } from './misreadings.js';
import { plainForm } from './plain-form.js';
import { type Choices, has, is, namesTime, segmentations, type Token } from './tokens.js';
import { isStatement } from './values.js';

// These bound the work on a text that is no simple question anyway.
const MOST_SEGMENTATIONS = 2000;
const MOST_TOKENS = 40;

const CLAUSES = rolePattern(`${CLAUSE} (and | $)`, 'gy');
const NOTHING = shapes('');
const GROUPS_ALONE = shapes(`[by each]+ ${GROUPS}`); // 各区域占比
const IMPLIED_GROUPS = shapes(`${GROUPS} ${MEASURES}`); // 部门预算饼图
const LABELLED = shapes(
  `which ${GROUP}`, // 有哪些产品
  `${GROUP} which`,
  `which? [top bottom] number? ${GROUP} which?`, // top 5 customers
  `which? (top number? [max min]? | number? [max min]) ${MEASURE} ${GROUP}`, // best selling product
);
// 哪些列有缺失值, how many duplicate rows are there, outliers in Age and Fare
const CHECK_SHAPES = shapes(
  '[howMany count which rows table sum]* (?<measures> column (and column)*)? [howMany count rows which]*',
);

/** A question's tokens, sorted by the part that they play in it. */
export interface Parse {
  table: CatalogTable;
  filters: FilterPhrase[];
  comparison?: Comparison;
  /** The comparison that each group has to pass. */
  test?: FilterPhrase;
  /** The month of "average monthly sales". */
  per?: Token;
  /** The words that ask for a tool. */
  requests: Token[];
  clauses: Token[][];
  groups: Token[];
  /** The words between the measures and the groups, which say how to rank. */
  frame: Token[];
  /** The words that were taken as the table's name. */
  tableWords: string[];
  all: Token[];
}

export function parse(choices: Choices, table: CatalogTable, grammar: Grammar): Parse | undefined {
  let tried = 0;
  for (const all of segmentations(choices)) {
    if (++tried > MOST_SEGMENTATIONS) break;
    const parsed =
      !isMisreading(all, table, grammar) && !isOutOfPlace(all) && parseTokens(all, table, grammar);
    if (parsed) return parsed;
  }
  return undefined;
}

function parseTokens(all: Token[], table: CatalogTable, grammar: Grammar): Parse | undefined {
  const { filters: phrases, rest, comparison } = takeComparison(takeFilters(all));
  const requests = rest.filter((token) => is(token, ...REQUESTS));
  // "Is the total over 1,000?" wants a yes or a no.
  if (is(all[0], 'is') && requests.length === 0) return undefined;
  const { per, tokens: undivided } = takeDivisor(rest);
  const plain = plainForm(undivided, requests.length > 0);
  const tested = requests.length === 0 && !comparison ? asTestOfGroups(plain, phrases) : undefined;
  const filters = phrases.filter((phrase) => phrase !== tested?.test);
  const tokens = tested?.tokens ?? withSharedColumn(plain, filters);
  if (!tokens || tokens.length > MOST_TOKENS) return undefined;

  const roles = spelled(tokens);
  const isNarrowed = filters.length > 0 || !!comparison;
  const candidates = tested ? TESTED_GROUPS : shapesFor(requests, isNarrowed, table, grammar);
  const shape = candidates.find((one) => one.test(roles));
  if (!shape) return undefined;
  const places = shape.exec(roles)?.indices?.groups;
  const part = (name: string): Token[] => tokens.slice(...(places?.[name] ?? [0, 0]));
  const measures = [...part('measures'), ...part('verb')];
  const groups = [...part('groups'), ...part('moreGroups')];
  if (hasDoubtfulScope(filters, all, measures)) return undefined;
  // With no "by", only a column of labels can be meant as a group.
  if (
    [...IMPLIED_GROUPS, ...LABELLED].includes(shape) &&
    groups.some(({ columns }) => columns?.some(isAmount))
  )
    return undefined;
  // 前三个月 is no ranking.
  if (LABELLED.includes(shape) && has(tokens, 'top', 'bottom') && groups.some(namesTime)) return undefined;
  // "Show the orders in East" wants the rows, and not their number.
  const namesRows = tokens.length === 1 && is(tokens[0], 'rows') && requests.length === 0;
  if (namesRows && !all.some(({ text }) => /多少/.test(text))) return undefined;

  const names = tableNames(table).map(keyOf);
  return {
    table,
    filters,
    comparison,
    test: tested?.test,
    per,
    requests,
    clauses: clausesOf(measures),
    groups: groups.filter(({ role }) => role === 'column'),
    frame: tokens.filter((token) => !measures.includes(token) && !groups.includes(token)),
    tableWords: all
      .filter(
        (token) => is(token, 'table', 'source') && names.some((name) => keyOf(token.text).includes(name)),
      )
      .map(({ text }) => text),
    all,
  };
}

function shapesFor(requests: Token[], isNarrowed: boolean, table: CatalogTable, grammar: Grammar): RegExp[] {
  if (has(requests, ...CHECKS)) return CHECK_SHAPES;
  // 净利润是多少 names a line, and so does 上半年差旅费 of a budget whose months lie across.
  const hasLines = isStatement(table) || ('sources' in table && table.columns.filter(isAmount).length === 1);
  return [
    ...grammar.shapes,
    ...(requests.length > 0 ? [...GROUPS_ALONE, ...IMPLIED_GROUPS] : LABELLED),
    ...(requests.length > 0 || (hasLines && isNarrowed) ? NOTHING : []),
  ];
}

function clausesOf(measures: Token[]): Token[][] {
  const matches = [...spelled(measures).matchAll(CLAUSES)];
  const clauses = matches.map(({ 0: found, index }) => measures.slice(index, index + found.length));
  return clauses.length > 0 || measures.length === 0 ? clauses : [measures];
}

function spelled(tokens: Token[]): string {
  return spell(tokens.map(({ role }) => role));
}
