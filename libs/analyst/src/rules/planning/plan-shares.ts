import { isAmount } from '../../column-roles.js';
import { type Measure, type PartPlan, Refusal, type Subject } from '../plan.js';
import type { FilterPhrase } from '../reading/filter-phrases.js';
import type { Parse } from '../reading/parse.js';
import { is } from '../reading/tokens.js';
import { reasons } from '../reasons.js';
import { isPeriod } from './conditions.js';
import type { Planning } from './planning.js';
import { type Step, step, toolAggregate } from './tool-calls.js';

const startOf = ({ tokens }: FilterPhrase): number => tokens[0]!.at;

/** 华东销售额占比: one filter is the part, and periods beside it bound the whole. */
export function planPart(subject: Subject, { parse, restrictions }: Planning): PartPlan {
  const [measure, otherMeasure] = subject.measures;
  const others = restrictions.filter(({ phrase }) => !isPeriod(phrase));
  const [part, otherPart] = others.length > 0 ? others : restrictions;
  if (!part) throw new Refusal(reasons.noParts());
  if (otherMeasure || !isSummed(measure!)) throw new Refusal(reasons.unknownShape());

  // In "what share of East sales was in 2024", the period is the part.
  const shareAt = parse.requests.find((token) => is(token, 'share'))!.at;
  const isPeriodLast = restrictions.some(({ phrase }) => startOf(phrase) > startOf(part.phrase));
  if (otherPart || (isPeriodLast && shareAt < startOf(part.phrase)))
    throw new Refusal(reasons.unclearWhole());
  const conditions = subject.conditions.filter((condition) => !part.conditions.includes(condition));
  return { kind: 'part', ...subject, conditions, part: part.conditions };
}

/** 各区域退货率 and 各部门女性占比 want each group's own share. */
export function isPartOfEach({ parse: { groups, requests, all }, restrictions }: Planning): boolean {
  const share = requests.find((token) => is(token, 'share'))!;
  const parts = restrictions.filter(({ phrase }) => !isPeriod(phrase));
  const isOwnColumn = parts.some(({ conditions }) =>
    groups.some(({ columns }) => columns?.includes(conditions[0]!.column)),
  );
  if (groups.length === 0 || parts.length !== 1 || isOwnColumn) return false;
  const start = startOf(parts[0]!.phrase);
  const isBetween = groups.every(({ at }) => at < start) && start < share.at;
  // 各区域台灯销售额占比 may as well be each region's share of all that product's sales.
  const namesAnAmount = all.some(({ at, columns }) => at > start && columns?.some(isAmount));
  return /^(率|rate)$/i.test(share.text) || (isBetween && !namesAnAmount);
}

export function shareSteps(subject: Subject, { parse, restrictions }: Planning): Step[] {
  const [by, otherBy] = subject.groups;
  if (!by) throw new Refusal(reasons.noParts());
  if (otherBy || !subject.measures.every(isSummed)) throw new Refusal(reasons.unknownShape());
  // The tool keeps the whole under a filter on its own groups: right for 华东和华南的占比, but not for "excluding East".
  const isDoubtful = restrictions.some(({ phrase, conditions }) => {
    if (isPeriod(phrase)) return false;
    return conditions.some(({ column }) => column === by.column)
      ? phrase.op !== '='
      : !boundsTheWhole(phrase, parse);
  });
  if (isDoubtful) throw new Refusal(reasons.unclearWhole());

  return subject.measures.map((measure) =>
    step('statistics', 'share', subject, {
      kind: 'share',
      value: measure.column?.name,
      aggregate: toolAggregate(measure),
      by: by.column.name,
      period: by.period,
    }),
  );
}

/** A filter at either end narrows the whole. 各区域退货订单占比 may instead want each region's own rate. */
function boundsTheWhole(phrase: FilterPhrase, { clauses, groups, requests }: Parse): boolean {
  const places = [...clauses.flat(), ...groups, ...requests.filter((token) => is(token, 'share'))].map(
    ({ at }) => at,
  );
  const start = startOf(phrase);
  if (is(phrase.operands[0], 'value') && start > Math.max(...places)) return true;
  return (
    start < Math.min(...places) && groups.every(({ at }) => clauses.flat().every((token) => at < token.at))
  );
}

function isSummed(measure: Measure): boolean {
  return ['sum', 'count'].includes(toolAggregate(measure) ?? '');
}
