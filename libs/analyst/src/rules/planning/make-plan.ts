import { addsUp, isAmount, isLabel } from '../../column-roles.js';
import type { Condition } from '../../selection/filters.js';
import {
  type ComparisonPlan,
  type Group,
  type Measure,
  measuredColumns,
  type Plan,
  Refusal,
  type Setting,
  type Subject,
} from '../plan.js';
import { CHECKS } from '../reading/grammar.js';
import type { Parse } from '../reading/parse.js';
import { has, is, type Token } from '../reading/tokens.js';
import { isStatement } from '../reading/values.js';
import { reasons } from '../reasons.js';
import type { Chooser } from './chooser.js';
import { restrictionsOf } from './conditions.js';
import { measuresOf } from './measures.js';
import { mergedYears, notesOn } from './notes.js';
import { chooseMeasure } from './open-choices.js';
import { isListing, testsOf } from './picked-groups.js';
import { planColumnTools } from './plan-column-tools.js';
import { planTools } from './plan-tools.js';
import type { Planning } from './planning.js';
import { rankingOf } from './ranking.js';
import type { Restriction } from './restriction.js';
import { type Sides, takeSides } from './sides.js';
import { Timeline } from './timeline.js';

/** Turns a parsed question into a plan, or throws a `Refusal` if the data does not suit what it asks. */
export async function makePlan(asked: Parse, setting: Setting, chooser: Chooser): Promise<Plan> {
  const { table } = asked;
  const timeline = new Timeline(table, setting, chooser, asked.all);
  const { parse: parsed, sides } = await takeSides(withImpliedScatter(asked), timeline);
  const { requests } = parsed;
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
  if (measures.length === 0)
    measures.push(isListing(planning) ? { aggregate: 'rows' } : await chooseMeasure(planning));
  checkSense(parse, measures, restrictions);
  const ranking = rankingOf(parse, groups, measures);
  const tests = await testsOf(planning, groups, measures);
  const subject = { ...rows, groups: ranking ? groups.toReversed() : groups, measures, ranking, tests };
  if (parse.per) Object.assign(subject, averagedPer(await groupOf(parse.per, planning), subject));
  subject.notes.push(...notesOn(subject, parse));
  if (sides) return planComparison(subject, sides, planning);

  const apart = listedGroups(planning, subject);
  if (requests.length > 0) return planTools(subject, apart, planning);
  return { kind: 'summary', ...subject, apart };
}

async function planComparison(
  subject: Subject,
  sides: Sides,
  { timeline, chooser }: Planning,
): Promise<ComparisonPlan> {
  const { table, measures, ranking, tests, groups, conditions } = subject;
  const conditionsOf = async (side: Sides[number]): Promise<Condition[]> =>
    (await restrictionsOf([side], table, timeline, chooser)).flatMap((one) => one.conditions);
  const [current, base] = [await conditionsOf(sides[0]), await conditionsOf(sides[1])];
  const { column } = current.at(-1)!;
  // In 华东和华南比华北, or 各区域华东比华南, it is not clear what is set against what.
  const isUsedTwice = [...groups, ...conditions].some((one) => one.column === column);
  const isNumber = measures.every(
    (one) => one.aggregate === 'distinct' || (one.column?.type ?? 'number') === 'number',
  );
  if (ranking || tests || measures.length > 1 || !isNumber || isUsedTwice || base.at(-1)!.column !== column)
    throw new Refusal(reasons.unknownShape());
  return { kind: 'comparison', ...subject, current, base };
}

/** The averages of each group's totals, and then how many groups there are. */
function averagedPer(per: Group, subject: Subject): Pick<Subject, 'measures' | 'conditions'> {
  const { measures, ranking, tests, conditions } = subject;
  if (mergedYears(per, subject)) throw new Refusal(reasons.noYears(per.column));
  if (isAmount(per.column) || measures.some(({ aggregate }) => aggregate !== 'sum' && aggregate !== 'rows'))
    throw new Refusal(reasons.unknownShape());
  const averages = measures.map((measure) => ({ ...measure, per }));
  // The months that are still to come have rows in a plan, but no figures.
  const [filled] = measuredColumns(subject).filter(({ nulls }) => nulls > 0);
  if (filled && measures.length > 1) throw new Refusal(reasons.unknownShape());
  return {
    measures: ranking || tests ? averages : [...averages, { aggregate: 'distinct', ...per }],
    conditions: filled ? [...conditions, { column: filled, op: 'not_empty', values: [] }] : conditions,
  };
}

/** The groups that would tell the items of "East and West" apart, where no group does yet. */
function listedGroups({ parse, restrictions }: Planning, { groups, ranking, tests }: Subject): Group[] {
  const listed = restrictions
    .flatMap(({ apart }) => apart ?? [])
    .filter((one) => !groups.some(({ column, period }) => column === one.column && period === one.period));
  // 华东和华南分别哪个产品最高 is a ranking within groups.
  const wantsEach = parse.all.some((token) => is(token, 'versus') || token.text === '分别');
  if (ranking && listed.length > 0 && wantsEach) throw new Refusal(reasons.unknownShape());
  return ranking || tests ? [] : listed;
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

async function groupOf(token: Token, { timeline, chooser }: Planning): Promise<Group> {
  return token.grain ? timeline.group(token.grain) : { column: await chooser.columnOf(token) };
}

async function groupsOf(planning: Planning): Promise<Group[]> {
  const groups: Group[] = [];
  for (const token of planning.parse.groups) {
    const group = await groupOf(token, planning);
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
