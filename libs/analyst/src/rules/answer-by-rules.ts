import { type Phrase, sqlName } from '@app/core';
import type { Result } from '../analyst.contract.js';
import { isAmount, isDate } from '../column-roles.js';
import { escapeMarkdown } from '../markdown.js';
import { type Condition, describeConditions } from '../selection/filters.js';
import { parseSpan } from '../selection/periods.js';
import type { ToolCall } from '../tools.contract.js';
import { sentences } from '../wording.js';
import { comparisonSql, comparisonText } from './compare.js';
import { exampleQuestions } from './examples.js';
import {
  type ComparisonPlan,
  type PartPlan,
  type Plan,
  Refusal,
  type Setting,
  type Subject,
  type SummaryPlan,
  type ToolPlan,
} from './plan.js';
import { howItWasRead } from './read-as.js';
import { reasons } from './reasons.js';
import { coverageText, partText, summaryText } from './report.js';
import { answerSql, coverageSql, fromSql, partSql } from './sql.js';
import { type Objection, reasonIn, understand } from './understand.js';
import { groupTitle, resultTitle } from './wording.js';

const COVERAGE: Phrase = { en: 'Rows and empty cells', zh: '行数和空单元格数' };

export interface RuleContext extends Setting {
  query: (sql: string, title: string) => Promise<Result>;
  /** Those of the queries and tools so far. */
  results: Result[];
  runTool: (call: ToolCall) => Promise<string>;
}

/** All of it is Markdown. */
export interface RuleAnswer {
  reply: string;
  answered: boolean;
  /** How the question was read. Its numbers are the question's own. */
  reading?: string;
}

export async function answerByRules(question: string, context: RuleContext): Promise<RuleAnswer> {
  const plan = await understand(question, context);
  if ('why' in plan) return refuse(plan, context);
  try {
    const blocks = await carryOut(plan, context);
    return {
      reply: blocks.filter(Boolean).join('\n\n'),
      answered: true,
      reading: howItWasRead(plan, context.language),
    };
  } catch (error) {
    return refuse({ why: [reasonIn(error)], table: plan.table, mentioned: [] }, context);
  }
}

async function carryOut(plan: Plan, context: RuleContext): Promise<string[]> {
  await checkFilters(plan, context);
  if (plan.kind === 'summary') return summarise(plan, context);
  if (plan.kind === 'part') return shareOfPart(plan, context);
  if (plan.kind === 'comparison') return compare(plan, context);
  const blocks: string[] = [];
  for (const call of plan.calls) blocks.push(await context.runTool(call));
  if (plan.rateChart) blocks.push(await drawRates(plan, context));
  return blocks;
}

/** A period or a number that is nowhere in the data is a slip, not a total of nothing. */
async function checkFilters(plan: Plan, { lookUp, language }: RuleContext): Promise<void> {
  const sides = plan.kind === 'comparison' ? [...plan.current, ...plan.base] : [];
  const all = [...plan.conditions, ...(plan.kind === 'part' ? plan.part : sides)];
  for (const condition of all.flatMap(soughtIn)) {
    const [found] = await lookUp(
      `SELECT true ${fromSql({ table: plan.table, conditions: [condition] })} LIMIT 1`,
    );
    if (!found)
      throw new Refusal(reasons.notInData(describeConditions([condition], language), condition.column));
  }
}

/** Each item of a list must be there, but a stretch such as 上半年 may lack a part. */
function soughtIn({ column, op, values }: Condition): Condition[] {
  const isNamed = op === '=' || (op === '!=' && !isDate(column));
  if (!isNamed || column.type === 'text' || isAmount(column)) return [];
  const spans = values.map((value) => parseSpan(String(value)));
  const isStretch = spans.every(
    (span, at) => span && span.period !== 'year' && (at === 0 || span.start === spans[at - 1]!.end),
  );
  return (isStretch ? [values] : values.map((value) => [value])).map((some) => ({
    column,
    op: '=',
    values: some,
  }));
}

async function summarise(plan: SummaryPlan, context: RuleContext): Promise<string[]> {
  const { query, language } = context;
  const compute = (subject: Subject): Promise<Result> =>
    query(answerSql(subject, language), resultTitle(subject, language));
  const apart = plan.apart.length > 0 && { ...plan, groups: [...plan.groups, ...plan.apart] };
  // Two lines of a statement have no one value together.
  const main = apart && plan.measures.some(({ aggregate }) => aggregate === 'only') ? apart : plan;

  const result = await compute(main);
  const parts = apart && main === plan && summaryText(apart, await compute(apart), language);
  const coverage = await query(coverageSql(plan, language), COVERAGE[language]);
  checkValues(main, result, Number(coverage.rows[0]![0]), context);

  const [x, color] = plan.groups.map((group) => groupTitle(group)[language]);
  const y = result.columns.slice(plan.groups.length);
  // The summary has the figures already, so only the picture is wanted.
  if (plan.chart)
    await context.runTool({ name: 'chart', input: { ...plan.chart, result: result.id, x, y, color } });
  return [summaryText(main, result, language), parts || '', coverageText(plan, coverage, language)];
}

function checkValues(subject: Subject, { rows }: Result, count: number, { language }: RuleContext): void {
  if (rows.some((row) => row.slice(subject.groups.length).some((cell) => cell !== null))) return;
  if (subject.tests && count > 0) return;
  const single = subject.measures.find(({ aggregate }) => aggregate === 'only')?.column;
  if (count > 1 && single) throw new Refusal(reasons.noCalculation(single));
  if (count > 0 || subject.conditions.length === 0) throw new Refusal(reasons.noValues(subject.table));
  throw new Refusal(reasons.noRows(describeConditions(subject.conditions, language)));
}

async function shareOfPart(plan: PartPlan, context: RuleContext): Promise<string[]> {
  const { query, language } = context;
  const title = resultTitle({ ...plan, conditions: [...plan.conditions, ...plan.part] }, language);
  const result = await query(
    partSql(plan, language),
    { en: `Share: ${title}`, zh: `占比：${title}` }[language],
  );
  const [part = null, whole] = result.rows[0]?.slice(-3) ?? [];
  if (part === null)
    throw new Refusal(reasons.noRows(describeConditions([...plan.conditions, ...plan.part], language)));
  if (plan.groups.length === 0 && !(Number(whole) > 0)) throw new Refusal(reasons.noWhole());
  const coverage = await query(coverageSql(plan, language), COVERAGE[language]);
  return [partText(plan, result, language), coverageText(plan, coverage, language)];
}

async function compare(plan: ComparisonPlan, { query, language }: RuleContext): Promise<string[]> {
  const title = resultTitle(plan, language);
  const result = await query(
    comparisonSql(plan, language),
    { en: `Comparison: ${title}`, zh: `对比：${title}` }[language],
  );
  for (const [at, side] of [plan.current, plan.base].entries()) {
    if (result.rows.every((row) => row[plan.groups.length + at] === null))
      throw new Refusal(reasons.noRows(describeConditions([...plan.conditions, ...side], language)));
  }
  return [comparisonText(plan, result, language)];
}

/** An unfinished period would look like a fall, so its like-for-like rate is drawn. */
async function drawRates({ rateChart }: ToolPlan, context: RuleContext): Promise<string> {
  const { code, columns, title = '' } = context.results[0]!;
  const [labels, [rate, matched]] = [columns.slice(0, -7), columns.slice(-3) as [string, string]];
  const y = `${rate} (%)`;
  const percent = `100 * coalesce(${sqlName(matched)}, ${sqlName(rate)})`;
  const { id } = await context.query(
    `SELECT ${labels.map(sqlName).join(', ')}, ${percent} AS ${sqlName(y)}
FROM (SELECT *, row_number() OVER () AS __newness FROM (${code}))
WHERE ${percent} IS NOT NULL
ORDER BY __newness DESC`,
    title,
  );
  await context.runTool({
    name: 'chart',
    input: { ...rateChart, result: id, x: labels[0], y: [y], color: labels[1] },
  });
  return {
    en: 'The chart shows the rates, and the like-for-like rate where a period is unfinished.',
    zh: '图中为各期增长率；期间不完整时，取同口径增长率。',
  }[context.language];
}

function refuse({ why, table, mentioned }: Objection, { catalog, language }: RuleContext): RuleAnswer {
  const examples = exampleQuestions(table, mentioned, catalog.tables, language);
  const reply = [
    sentences(why, language),
    { en: 'You could ask:', zh: '可以这样问：' }[language],
    examples.map((example) => `- ${escapeMarkdown(example)}`).join('\n'),
  ].join('\n\n');
  return { reply, answered: false };
}
