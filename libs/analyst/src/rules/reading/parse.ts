import type { CatalogTable } from '../../catalog.js';
import { isAmount } from '../../column-roles.js';
import { keyOf, tableNames } from '../names.js';
import { type FilterPhrase, takeFilters } from './filter-phrases.js';
import { hasDoubtfulScope, withSharedColumn } from './filter-scope.js';
import {
  CHECKS,
  CLAUSE,
  type Grammar,
  GROUPS,
  MEASURES,
  REQUESTS,
  rolePattern,
  shapes,
  spell,
} from './grammar.js';
import { isMisreading } from './misreadings.js';
import { type Choices, has, is, segmentations, type Token } from './tokens.js';
import { isStatement } from './values.js';

// These bound the work on a text that is no simple question anyway.
const MOST_SEGMENTATIONS = 2000;
const MOST_TOKENS = 40;

const CLAUSES = rolePattern(`${CLAUSE} (and | $)`, 'gy');
const NOTHING = shapes('');
const GROUPS_ALONE = shapes(`[by each]+ ${GROUPS}`); // 各区域占比
const IMPLIED_GROUPS = shapes(`${GROUPS} ${MEASURES}`); // 部门预算饼图
// 哪些列有缺失值, how many duplicate rows are there, outliers in Age and Fare
const CHECK_SHAPES = shapes(
  '[howMany count which rows table sum]* (?<measures> column (and column)*)? [howMany count rows]*',
);

/** A question's tokens, sorted by the part that they play in it. */
export interface Parse {
  table: CatalogTable;
  filters: FilterPhrase[];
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
    const parsed = !isMisreading(all, table, grammar) && parseTokens(all, table, grammar);
    if (parsed) return parsed;
  }
  return undefined;
}

function parseTokens(all: Token[], table: CatalogTable, grammar: Grammar): Parse | undefined {
  const { filters, rest } = takeFilters(all);
  const requests = rest.filter((token) => is(token, ...REQUESTS));
  // "Is the total over 1,000?" wants a yes or a no.
  if (is(all[0], 'is') && requests.length === 0) return undefined;
  const tokens = withSharedColumn(plainForm(rest, requests.length > 0), filters);
  if (!tokens || tokens.length > MOST_TOKENS) return undefined;

  const roles = spelled(tokens);
  const shape = shapesFor(requests, filters, table, grammar).find((one) => one.test(roles));
  if (!shape) return undefined;
  const places = shape.exec(roles)?.indices?.groups;
  const part = (name: string): Token[] => tokens.slice(...(places?.[name] ?? [0, 0]));
  const measures = [...part('measures'), ...part('verb')];
  const groups = [...part('groups'), ...part('moreGroups')];
  if (hasDoubtfulScope(filters, all, measures)) return undefined;
  // With no "by", only a column of labels can be meant as a group.
  if (IMPLIED_GROUPS.includes(shape) && groups.some(({ columns }) => columns?.some(isAmount)))
    return undefined;

  const names = tableNames(table).map(keyOf);
  return {
    table,
    filters,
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

function shapesFor(
  requests: Token[],
  filters: FilterPhrase[],
  table: CatalogTable,
  grammar: Grammar,
): RegExp[] {
  if (has(requests, ...CHECKS)) return CHECK_SHAPES;
  const namesALine = isStatement(table) && filters.length > 0 && requests.length === 0;
  const needsNoColumn =
    has(requests, 'correlation', 'heatmap') || (has(requests, 'share') && filters.length > 0);
  return [
    ...grammar.shapes,
    ...(requests.length > 0 ? [...GROUPS_ALONE, ...IMPLIED_GROUPS] : []),
    ...(namesALine || needsNoColumn ? NOTHING : []),
  ];
}

/** Leaves out the requests, and writes "monthly" as "each month" and "A against B" as "A and B". */
function plainForm(rest: Token[], hasRequests: boolean): Token[] {
  const tokens = withoutWhole(withoutAll(rest)).flatMap((token, at, others): Token[] => {
    const next = others[at + 1];
    if (is(token, ...REQUESTS) || (is(token, 'and') && is(next, ...REQUESTS) && !is(next, 'correlation')))
      return [];
    if (is(token, 'periodic'))
      return [
        { ...token, role: 'each' },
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

function clausesOf(measures: Token[]): Token[][] {
  const matches = [...spelled(measures).matchAll(CLAUSES)];
  const clauses = matches.map(({ 0: found, index }) => measures.slice(index, index + found.length));
  return clauses.length > 0 || measures.length === 0 ? clauses : [measures];
}

function spelled(tokens: Token[]): string {
  return spell(tokens.map(({ role }) => role));
}
