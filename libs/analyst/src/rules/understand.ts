import { AppError, type Phrase } from '@app/core';
import type { CatalogColumn, CatalogTable } from '../catalog.js';
import { escapeMarkdown } from '../markdown.js';
import { tableLabel } from '../wording.js';
import { keyOf } from './names.js';
import { type Plan, Refusal, type Setting } from './plan.js';
import { Chooser } from './planning/chooser.js';
import { makePlan } from './planning/make-plan.js';
import { type Failure, readQuestion } from './reading/find-parses.js';
import type { Parse } from './reading/parse.js';
import { is, type Token } from './reading/tokens.js';
import { nearColumns } from './reading/unknown-words.js';
import { nearest, type Value } from './reading/values.js';
import { reasons } from './reasons.js';

// No question that the rules can read comes near this, and a longer one would only cost time.
const LONGEST_QUESTION = 500;
const WHICH_TABLE: Phrase = {
  en: 'The question fits more than one table. Which do you mean?',
  zh: '这个问题适用于多张表，你指的是哪一张？',
};

/** Why there is no answer, and what a better question might be about. */
export interface Objection {
  why: Phrase[];
  table: CatalogTable;
  mentioned: CatalogColumn[];
  /** The words that pick rows or may be meant to, with the cells that each names. */
  filters?: string[][];
}

/** Makes a plan, but only of a question whose every word has its place in it. */
export async function understand(question: string, setting: Setting): Promise<Plan | Objection> {
  const text = question.normalize('NFKC');
  const fallback = setting.activeTable ?? setting.catalog.tables[0]!;
  if (text.length > LONGEST_QUESTION)
    return { why: [reasons.unknownShape()], table: fallback, mentioned: [] };

  const reading = await readQuestion(text, setting);
  if ('failure' in reading) return notUnderstood(reading.failure);

  const chooser = new Chooser(setting);
  let [parsed] = reading.parses;
  try {
    const options = reading.parses.map((item) => ({
      item,
      value: item.table.name,
      label: tableLabel(item.table)[setting.language],
    }));
    parsed = await chooser.choose('table', WHICH_TABLE, options);
    checkTableWords(parsed, reading.values);
    return await makePlan(parsed, setting, chooser);
  } catch (error) {
    const mentioned = [...parsed.clauses.flat(), ...parsed.groups].flatMap(({ columns }) => columns ?? []);
    return { why: [reasonIn(error)], table: parsed.table, mentioned, filters: filtersAmong(parsed.all) };
  }
}

/** The reason of a refusal, or of a tool's complaint. Anything else, such as the wait for a form, is thrown on. */
export function reasonIn(error: unknown): Phrase {
  if (error instanceof Refusal) return error.reason;
  if (!(error instanceof AppError) || error.kind !== 'bad_input') throw error;
  const { en, zh } = error.toFailure().text;
  return { en: escapeMarkdown(en), zh: escapeMarkdown(zh) };
}

/** On a sheet called Sales whose rows are sales and returns, "total sales amount" may ask for a filter. */
function checkTableWords({ table, tableWords }: Parse, values: Value[]): void {
  const namesake = values.find(
    ({ table: own, column, cell }) =>
      own === table && column.distinct > 1 && tableWords.some((word) => keyOf(word) === keyOf(cell)),
  );
  if (namesake) throw new Refusal(reasons.nameIsValue(namesake));
}

function notUnderstood({ table, phrases, known, nearValues }: Failure): Objection {
  const near = nearColumns(phrases, table);
  const why = [phrases.length > 0 ? reasons.unknownWords(phrases, table) : reasons.unknownShape()];
  if (near.length > 0) why.push(reasons.nearColumns(near));
  if (nearValues.length > 0) why.push(reasons.nearValues(nearest(nearValues)));
  const mentioned = [...known.flatMap(({ columns }) => columns ?? []), ...near];
  return { why, table, mentioned, filters: [...filtersAmong(known), ...nearValues.map(() => [])] };
}

function filtersAmong(tokens: Token[]): string[][] {
  return tokens
    .filter((token) =>
      is(token, 'value', 'period', 'not', 'isNot', 'besides', 'where', 'over', 'under', 'empty'),
    )
    .map(({ values = [] }) => values.map(({ cell }) => cell));
}
