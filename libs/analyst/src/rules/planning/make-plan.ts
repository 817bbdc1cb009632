import type { Phrase } from '@app/core';
import { addsUp, isAmount, isLabel } from '../../column-roles.js';
import { quoted } from '../../wording.js';
import { lacksYear, yearColumnOf } from '../calendar.js';
import { type Group, type Measure, type Plan, Refusal, type Setting, type Subject } from '../plan.js';
import { CHECKS } from '../reading/grammar.js';
import type { Parse } from '../reading/parse.js';
import { has, is, type Token } from '../reading/tokens.js';
import { isStatement } from '../reading/values.js';
import { reasons } from '../reasons.js';
import type { Chooser } from './chooser.js';
import { restrictionsOf } from './conditions.js';
import { isAssumed, measuresOf } from './measures.js';
import { planColumnTools } from './plan-column-tools.js';
import { planTools } from './plan-tools.js';
import type { Planning } from './planning.js';
import { rankingOf } from './ranking.js';
import type { Restriction } from './restriction.js';
import { Timeline } from './timeline.js';

const COUNTED_ONCE: Phrase = {
  en: 'A value that repeats is counted once. To count every row, ask for the number of rows.',
  zh: '重复的值只计一次。如需统计每一行，请询问记录数。',
};
const LEFT_OPEN: Phrase = {
  en: 'The question left the calculation open. For another, put “total”, “average”, “maximum” or “minimum” before the column.',
  zh: '问题未指明计算方式。如需其他算法，请在列名前加上“总”“平均”“最高”或“最低”。',
};

/** Turns a parsed question into a plan, or throws a `Refusal` if the data does not suit what it asks. */
export async function makePlan(asked: Parse, setting: Setting, chooser: Chooser): Promise<Plan> {
  const parsed = withImpliedScatter(asked);
  const { table, requests } = parsed;
  const timeline = new Timeline(table, setting, chooser);
  const restrictions = await restrictionsOf(parsed.filters, table, timeline, chooser);
  const rows: Subject = {
    table,
    conditions: restrictions.flatMap(({ conditions }) => conditions),
    measures: [],
    groups: [],
    notes: restrictions.flatMap(({ note }) => note ?? []),
  };
  const isMatrix = has(requests, 'heatmap') && parsed.groups.length === 0;
  if (isMatrix || has(requests, ...CHECKS, 'correlation', 'scatter'))
    return planColumnTools(rows, { parse: parsed, restrictions, timeline, chooser });

  const parse = withLabelsAsGroups(parsed);
  const planning = { parse, restrictions, timeline, chooser };
  const groups = await groupsOf(planning);
  const measures = await measuresOf(parse, groups, chooser);
  checkSense(parse, measures, restrictions);
  const subject = { ...rows, groups, measures, ranking: rankingOf(parse, groups, measures) };
  subject.notes.push(...mergedYearNotes(subject));
  if (isAssumed(parse, measures))
    subject.notes.push(measures.some(({ aggregate }) => aggregate === 'distinct') ? COUNTED_ONCE : LEFT_OPEN);

  const apart = listedGroups(planning, subject);
  if (requests.length > 0) return planTools(subject, apart, planning);
  return { kind: 'summary', ...subject, apart };
}

/** The groups that would tell the items of "East and West" apart, where no group does yet. */
function listedGroups({ parse, restrictions }: Planning, { groups, ranking }: Subject): Group[] {
  const listed = restrictions
    .flatMap(({ apart }) => apart ?? [])
    .filter((one) => !groups.some(({ column, period }) => column === one.column && period === one.period));
  // 华东和华南分别哪个产品最高 is a ranking within groups.
  const wantsEach = parse.all.some((token) => is(token, 'versus') || token.text === '分别');
  if (ranking && listed.length > 0 && wantsEach) throw new Refusal(reasons.unknownShape());
  return ranking ? [] : listed;
}

/** "Plot price against quantity" has nothing to group by. */
function withImpliedScatter(parse: Parse): Parse {
  const { requests, groups, clauses } = parse;
  const isPair =
    groups.length === 0 && clauses.flat().filter(({ columns }) => columns?.some(isAmount)).length === 2;
  if (!isPair || requests.length === 0 || !requests.every((token) => is(token, 'chart'))) return parse;
  return { ...parse, requests: [{ ...requests[0]!, role: 'scatter' }] };
}

/** "A pie chart of Region" names what to group by, and nothing to measure. */
function withLabelsAsGroups(parse: Parse): Parse {
  const words = parse.clauses.flat();
  const isLabelled = (token: Token): boolean => is(token, 'column') && !token.columns?.some(isAmount);
  const namesLabels = parse.requests.length > 0 && parse.groups.length === 0 && words.length === 1;
  return namesLabels && words.every(isLabelled) ? { ...parse, groups: words, clauses: [] } : parse;
}

async function groupsOf({ parse, timeline, chooser }: Planning): Promise<Group[]> {
  const groups: Group[] = [];
  for (const token of parse.groups) {
    const group = token.grain ? await timeline.group(token.grain) : { column: await chooser.columnOf(token) };
    if (!groups.some(({ column, period }) => column === group.column && period === group.period))
      groups.push(group);
  }
  return groups;
}

function checkSense(
  { table, groups, all, clauses, requests }: Parse,
  measures: Measure[],
  restrictions: Restriction[],
): void {
  // "Average sales per month" is more often the average of the months' totals than each month's average sale.
  const isPerPeriod = groups.some(({ grain, columns, at }) => {
    const isRate = all.some((token) => token.at + token.length === at && /^per$/i.test(token.text));
    const isAdjective = all.some((token) => token.at === at && is(token, 'periodic'));
    return (isRate || isAdjective) && (!!grain || !!columns?.some(isLabel));
  });
  const averaged = measures.find(({ aggregate, column }) => aggregate === 'mean' && addsUp(column));
  if (isPerPeriod && averaged && has(clauses.flat(), 'average')) throw new Refusal(reasons.unclearAverage());

  // A monthly salary is no salary by month.
  const namesARate = all.some(
    (token, at) =>
      is(token, 'periodic') && all[at + 1]?.columns?.some((one) => isAmount(one) && !addsUp(one)),
  );
  if (namesARate && requests.length === 0) throw new Refusal(reasons.unknownShape());

  const addsLines = measures.some(
    ({ aggregate }) => !['only', 'rows', 'distinct', 'max', 'min'].includes(aggregate),
  );
  const picksLines = restrictions.some(({ phrase }) => phrase.op === '=' && is(phrase.operands[0], 'value'));
  if (isStatement(table) && addsLines && !picksLines) throw new Refusal(reasons.statement());
}

function mergedYearNotes({ table, groups, conditions }: Subject): Phrase[] {
  const years = yearColumnOf(table);
  const months = groups.find(({ column }) => lacksYear(column));
  const isTold = [...groups, ...conditions].some(({ column }) => column === years);
  if (!months || !years || years.distinct < 2 || isTold) return [];
  const [name, year] = [quoted(months.column.name), quoted(years.name)];
  return [
    {
      en: `Each ${name} takes in all years. To keep them apart, also group by ${year}.`,
      zh: `每个${name}包含所有年份。如需分开，请同时按${year}分组。`,
    },
  ];
}
