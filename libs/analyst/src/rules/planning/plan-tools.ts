import { addsUp, isDate } from '../../column-roles.js';
import type { ChartInput, Period, StatisticsInput } from '../../tools.contract.js';
import { grainOf, isCalendar } from '../calendar.js';
import { type Group, type Plan, Refusal, type Subject, type ToolPlan } from '../plan.js';
import { CHARTS, GROWTHS } from '../reading/grammar.js';
import { has, is, type Token } from '../reading/tokens.js';
import { reasons } from '../reasons.js';
import { chooseGroup } from './open-choices.js';
import { isPartOfEach, planPart, shareSteps } from './plan-shares.js';
import type { Planning } from './planning.js';
import { namedCharts, type Step, step, toolAggregate, toolPlan } from './tool-calls.js';

/** Shares, growth, trends and the charts of groups. */
export async function planTools(asked: Subject, apart: Group[], planning: Planning): Promise<Plan> {
  const { requests } = planning.parse;
  // 华东和华南的销售额趋势 compares the two.
  const compared = apart.filter(({ column }) => !asked.groups.some((group) => group.column === column));
  const subject = { ...asked, groups: [...asked.groups, ...compared] };
  const [isDrawn, isShared] = [has(requests, ...CHARTS), has(requests, 'share')];
  const isGrowth = has(requests, ...GROWTHS);
  const isOverTime = isGrowth || has(requests, 'trend');
  if ((isShared && isOverTime) || (subject.ranking && (isShared || isOverTime)))
    throw new Refusal(reasons.unknownShape());

  if (isGrowth && isDrawn) return planRateChart(subject, planning);

  const isWhole = subject.groups.length === 0;
  const hasPart = isShared && (isWhole ? planning.restrictions.length > 0 : isPartOfEach(planning));
  if (hasPart && !isDrawn) return planPart(subject, planning);
  if (isWhole && !isOverTime && !has(requests, 'line')) subject.groups.push(await chooseGroup(planning));
  const shares = isShared ? shareSteps(subject, planning) : [];
  if (!isDrawn) return toolPlan(subject, isShared ? shares : await timeSteps(subject, planning));
  return planChart(subject, planning, shares);
}

async function timeSteps(subject: Subject, { parse, timeline, restrictions }: Planning): Promise<Step[]> {
  const { requests } = parse;
  const [time, otherTime] = subject.groups.filter(({ column }) => isCalendar(column));
  const [by, otherBy] = subject.groups.filter(({ column }) => !isCalendar(column));
  if (otherTime || otherBy) throw new Refusal(reasons.unknownShape());

  const stated = new Set(requests.flatMap(periodInWord));
  const grouped = time && (time.period ?? grainOf(time.column));
  if (grouped) stated.add(grouped);
  if (stated.size > 1) throw new Refusal(reasons.unknownShape());
  // 2025年的增长率 is that year's, while 2025年的环比 is month by month.
  const filtered = restrictions.flatMap(({ phrase }) => phrase.operands[0]?.period?.grain ?? []);
  const isOnLastYear = filtered.length === 0 && requests.some(({ text }) => /[去上]年(比|相比)?$/.test(text));
  const implied = requests.every((token) => is(token, 'growth')) ? filtered[0] : undefined;
  const period = [...stated][0] ?? (isOnLastYear ? 'year' : implied);
  const date = time?.column ?? (await timeline.column());

  const isPlainGrowth = has(requests, 'growth') && !has(requests, 'yearOnYear', 'periodOnPeriod');
  const kinds: StatisticsInput['kind'][] = [
    ...(has(requests, 'yearOnYear') ? (['year_on_year'] as const) : []),
    ...(has(requests, 'periodOnPeriod') || isPlainGrowth ? (['period_on_period'] as const) : []),
    ...(has(requests, 'trend') ? (['trend'] as const) : []),
  ];
  return subject.measures.flatMap((measure) => {
    const aggregate = toolAggregate(measure);
    // "The highest growth" and "the average growth" are of the rates, not of the column.
    const isOfRates =
      has(requests, ...GROWTHS) &&
      measure.column &&
      aggregate !== 'sum' &&
      (aggregate !== 'mean' || addsUp(measure.column));
    if (!aggregate || isOfRates) throw new Refusal(reasons.unknownShape());
    const input = { value: measure.column?.name, aggregate, date: date.name, period, by: by?.column.name };
    return kinds.map((kind) => step('statistics', kind, subject, { kind, ...input }));
  });
}

async function planRateChart(subject: Subject, planning: Planning): Promise<ToolPlan> {
  const [chart = { type: 'line' as const }, other] = namedCharts(planning.parse.requests);
  const requests = planning.parse.requests.filter((token) => is(token, ...GROWTHS));
  const steps = await timeSteps(subject, { ...planning, parse: { ...planning.parse, requests } });
  if (other || steps.length > 1 || !['line', 'bar'].includes(chart.type))
    throw new Refusal(reasons.unknownShape());
  return { ...toolPlan(subject, steps), rateChart: chart };
}

function periodInWord({ role, text }: Token): Period[] {
  if (role !== 'periodOnPeriod') return [];
  return /^m|月/i.test(text) ? ['month'] : /^q|季/i.test(text) ? ['quarter'] : [];
}

async function planChart(asked: Subject, { parse, timeline }: Planning, shares: Step[]): Promise<Plan> {
  const { requests } = parse;
  const [named, other] = namedCharts(requests);
  const isTime = ({ column }: Group): boolean => isCalendar(column);
  const isTrend = has(requests, 'trend') || (named?.type === 'line' && asked.groups.length === 0);
  const added = isTrend && !asked.groups.some(isTime) ? [{ column: await timeline.column() }] : [];
  const groups: Group[] = [...added, ...asked.groups];
  // Time runs along the bottom.
  const [x, color, extra] = [...groups.filter(isTime), ...groups.filter((group) => !isTime(group))];
  if (other || extra || (color && isDate(color.column))) throw new Refusal(reasons.unknownShape());
  if (!x) throw new Refusal(reasons.noParts());

  const subject = { ...asked, groups: color ? [x, color] : [x] };
  const likely = shares.length > 0 ? 'pie' : isTime(x) && !subject.ranking ? 'line' : 'bar';
  const chart: Pick<ChartInput, 'type' | 'horizontal'> = named ?? { type: likely };
  const [aggregate, otherAggregate] = new Set(subject.measures.map(toolAggregate));
  const isMixed = otherAggregate !== undefined || subject.measures.some((measure) => !toolAggregate(measure));
  if (subject.ranking || isMixed) {
    if (shares.length > 0 || (isDate(x.column) && !x.period)) throw new Refusal(reasons.unknownShape());
    return { kind: 'summary', ...subject, apart: [], chart };
  }

  const y = subject.measures.flatMap(({ column }) => column?.name ?? []);
  const input = { ...chart, x: x.column.name, period: x.period, y, aggregate, color: color?.column.name };
  // A pie shows its shares itself.
  return toolPlan(subject, [
    ...(chart.type === 'pie' ? [] : shares),
    step('chart', chart.type, subject, input),
  ]);
}
