import type { Language, Phrase } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Result } from '../analyst.contract.js';
import { escapeMarkdown } from '../markdown.js';
import { chinese } from './chinese.js';
import { english } from './english.js';
import { exampleQuestions } from './examples.js';
import { makePlan } from './make-plan.js';
import { parse, type Parse } from './parse.js';
import { Refusal, type RuleTable } from './plan.js';
import { reasons } from './reasons.js';
import { report } from './report.js';
import { answerSql, coverageSql, rowsHoldingSql } from './sql.js';
import { attempt, nearColumns, unknownPhrases } from './unknown-words.js';
import { sentences } from './wording.js';

export type { RuleTable };

// No question that the rules can read comes near this, and a longer one would only cost time.
const LONGEST_QUESTION = 500;
const GRAMMARS = [english, chinese];

interface RuleContext {
  /** Never empty. */
  tables: RuleTable[];
  /** The SQL name of the table that the user chose, if any. */
  activeTable: string | null;
  language: Language;
  query: (sql: string) => Promise<Result>;
}

interface RuleAnswer {
  /** Markdown. */
  reply: string;
  answered: boolean;
}

/** Answers with no model, but only a question whose every word has its place in the plan. */
export async function answerByRules(question: string, context: RuleContext): Promise<RuleAnswer> {
  const text = question.normalize('NFKC');
  // The cut falls between words, so that no half of a number is quoted back.
  if (text.length > LONGEST_QUESTION)
    return notUnderstood(text.slice(0, LONGEST_QUESTION).replace(/[\w.,]*$/, ''), context);

  const parses = fittingParses(text, context);
  const [parsed] = parses;
  if (!parsed) return notUnderstood(text, context);

  try {
    if (parses.length > 1) throw new Refusal(reasons.severalTables(parses.map(({ table }) => table)));
    return { reply: await answer(parsed, context), answered: true };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const mentioned = [...parsed.clauses.flat(), ...parsed.groups].flatMap(({ columns }) => columns ?? []);
    return refuse([error.reason], parsed.table, mentioned, context);
  }
}

/** A table that the user chose is the only one considered, unless the question names another. */
function fittingParses(question: string, { tables, activeTable }: RuleContext): Parse[] {
  const parses = tables.flatMap(
    (table) => GRAMMARS.map((grammar) => parse(question, table, grammar)).find(Boolean) ?? [],
  );
  if (activeTable === null) return parses;
  const active = parses.filter(({ table }) => table.name === activeTable);
  return active.length > 0 ? active : parses.filter(({ tableWords }) => tableWords.length > 0);
}

async function answer(parsed: Parse, { query, language }: RuleContext): Promise<string> {
  const plan = makePlan(parsed);
  const result = await query(answerSql(plan, language));
  if (result.rows.every((row) => row.slice(plan.groups.length).every((cell) => cell === null))) {
    throw new Refusal(reasons.noValues(plan.table));
  }
  // On a sheet called Sales whose rows are sales and returns, "total sales amount" asks for a filter.
  if (parsed.tableWords.length > 0) {
    const { rows } = await query(rowsHoldingSql(plan, parsed.tableWords));
    const holding = Number(rows[0]?.[0]);
    if (holding > 0 && holding < plan.table.rows) throw new Refusal(reasons.nameIsValue(parsed.tableWords));
  }
  return report(plan, result, await query(coverageSql(plan, language)), language);
}

/** Explains with the table and the language that make the most of the question. */
function notUnderstood(question: string, context: RuleContext): RuleAnswer {
  const active = context.tables.filter(({ name }) => name === context.activeTable);
  const { table, unknown, mentioned } = (active.length > 0 ? active : context.tables)
    .flatMap((one) => GRAMMARS.map((grammar) => attempt(question, one, grammar)))
    .reduce((best, next) => (next.unknown.length < best.unknown.length ? next : best));

  const phrases = unknownPhrases(question, unknown);
  const near = nearColumns(phrases, table);
  const why = [phrases.length > 0 ? reasons.unknownWords(phrases, table) : reasons.unknownShape()];
  if (near.length > 0) why.push(reasons.nearColumns(near));
  return refuse(why, table, [...mentioned, ...near], context);
}

function refuse(why: Phrase[], table: RuleTable, mentioned: Column[], context: RuleContext): RuleAnswer {
  const { tables, language } = context;
  const examples = exampleQuestions(table, mentioned, tables, language);
  const reply = [
    sentences(why, language),
    { en: 'You could ask:', zh: '可以这样问：' }[language],
    examples.map((example) => `- ${escapeMarkdown(example)}`).join('\n'),
  ].join('\n\n');
  return { reply, answered: false };
}
