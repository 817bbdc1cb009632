import type { CatalogColumn, CatalogTable } from '../../catalog.js';
import type { Period } from '../../tools.contract.js';
import { isCalendar } from '../calendar.js';
import { columnAliases, columnSynonyms, keyOf, rowNouns, tableNames } from '../names.js';
import { type Grammar, REQUESTS, type Role } from './grammar.js';
import { eventNames, looseNames, namesOfValues, personWords } from './loose-names.js';
import type { Meaning } from './meaning.js';
import { type Value, valueNames } from './values.js';

const YES = /^(yes|y|true|是)$/i;
const NO = /^(no|n|false|否)$/i;
const YIELDS_TO_VALUES: Role[] = ['filler', 'noun', 'kind', 'empty', ...REQUESTS];

export type Vocabulary = Map<string, Meaning[]>;

/** What was found in the data for one question. */
export interface Findings {
  values: Value[];
  /** Words that are part of several names or values, which the user will be asked about. */
  partial: { phrase: string; columns: CatalogColumn[]; values: Value[] }[];
}

/** What each phrase may mean, by its key: first a column, then a word, a table and a value. */
export function vocabulary(table: CatalogTable, grammar: Grammar, findings: Findings): Vocabulary {
  const known: Vocabulary = new Map();
  const add = (phrase: string, meaning: Meaning): void => {
    const key = keyOf(phrase);
    const meanings = known.get(key) ?? [];
    if (meanings.some(({ role }) => role === meaning.role)) return;
    // Beside a column called 数量, "产品数量" is no sure request for a count. Nor is a column's name passed over.
    if (['count', 'kind'].includes(meaning.role) && meanings.some(({ columns }) => columns)) return;
    known.set(key, [...meanings, meaning]);
  };

  const addColumns = (namesOf: (column: CatalogColumn) => string[], role: Role = 'column'): void => {
    for (const [key, columns] of byKey(table.columns, namesOf)) add(key, { role, columns });
  };

  addColumns(({ name }) => [name]);
  addColumns(columnAliases);
  if ('sources' in table) addColumns((column) => namesOfValues(column, table));
  if (isOneWholeYear(table)) for (const phrase of ['全年', 'full year']) add(phrase, { role: 'filler' });
  for (const noun of rowNouns(table)) {
    add(noun, { role: 'rows' });
    add(noun, { role: 'source' });
  }
  addColumns(columnSynonyms);
  addColumns(personWords, 'who');
  // A status called Shipped comes before a Ship Date.
  const isValue = (word: string): boolean => findings.values.flatMap(valueNames).includes(word);
  addColumns((column) => looseNames(column, table).filter((word) => !isValue(word)));
  addColumns((column) => eventNames(column).filter((word) => !isValue(word)), 'dated');
  for (const [role, phrases] of Object.entries(grammar.words)) {
    for (const phrase of phrases.split('|')) add(phrase, { role: role as Role });
  }
  if (table.columns.some(isCalendar)) {
    for (const [grain, { noun, periodic, perPeriod }] of Object.entries(grammar.grains)) {
      for (const phrase of noun.split('|')) add(phrase, { role: 'column', grain: grain as Period });
      for (const phrase of perPeriod?.split('|') ?? [])
        add(phrase, { role: 'perPeriod', grain: grain as Period });
      for (const phrase of periodic.split('|')) add(phrase, { role: 'periodic', grain: grain as Period });
    }
  }
  for (const name of new Set(tableNames(table))) {
    add(name, { role: 'table' });
    for (const source of [name, ...grammar.sources(name)]) add(source, { role: 'source' });
  }

  const own = (values: Value[]): Value[] => values.filter((value) => value.table === table);
  for (const [key, values] of byKey([...own(findings.values), ...booleans(table)], namesOfValue)) {
    const isWeak = known.has(key) || /^([^男女]|[\d.,]+)$/.test(key) || YES.test(key) || NO.test(key);
    // Where Display is a product, or 异常 a status, the word can be neither passed over nor taken for a request.
    const others = known.get(key)?.filter(({ role }) => !YIELDS_TO_VALUES.includes(role));
    if (others && /^(.{4,}|\p{Script=Han}{2,})$/u.test(key)) known.set(key, others);
    add(key, { role: 'value', values, isWeak });
  }
  for (const [key, values] of byKey(flags(table), ({ column }) => flagNames(column)))
    add(key, {
      role: 'value',
      values,
      isWeak: !values.every(({ column }) => column.name.startsWith('是否')),
    });

  for (const { phrase, ...parts } of findings.partial) {
    const [columns, values] = [parts.columns.filter((one) => table.columns.includes(one)), own(parts.values)];
    if (columns.length > 1) add(phrase, { role: 'column', columns });
    else if (values.length > 1) add(phrase, { role: 'value', values });
  }
  return known;
}

function isOneWholeYear({ columns }: CatalogTable): boolean {
  const months = columns.find(({ grain }) => grain === 'month');
  return months?.distinct === 12 && months.min!.slice(0, 4) === months.max!.slice(0, 4);
}

function namesOfValue(value: Value): string[] {
  if (value.column.type !== 'boolean') return valueNames(value);
  return value.cell === 'true' ? ['true', 'yes', '是'] : ['false', 'no', '否'];
}

function booleans(table: CatalogTable): Value[] {
  return table.columns
    .filter(({ type }) => type === 'boolean')
    .flatMap((column) => ['true', 'false'].map((cell) => ({ table, column, cell })));
}

/** The yes of each column of yes and no, which "returned orders" and 不含退货 speak of by the column's name. */
function flags(table: CatalogTable): Value[] {
  return table.columns.flatMap((column) => {
    const { distinct, min, max } = column;
    const isFlag = distinct === 2 && [YES, NO].every((word) => word.test(min!) || word.test(max!));
    return isFlag ? { table, column, cell: YES.test(min!) ? min! : max! } : [];
  });
}

function flagNames({ name }: CatalogColumn): string[] {
  const word = name.replace(/^是否|^is[ _]/i, '');
  return [word, word.replace(/ed$/, 's')];
}

function byKey<Item>(items: Item[], namesOf: (item: Item) => string[]): Map<string, Item[]> {
  const found = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(namesOf(item).map(keyOf))) found.set(key, [...(found.get(key) ?? []), item]);
  }
  return found;
}
