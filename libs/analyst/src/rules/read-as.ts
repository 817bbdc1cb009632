import type { Language, Phrase } from '@app/core';
import { escapeMarkdown } from '../markdown.js';
import { type Condition, describeConditions } from '../selection/filters.js';
import { listed, quoted, sentences, tableTitle } from '../wording.js';
import type { Plan, Ranking } from './plan.js';
import { groupTitle, measureTitle } from './wording.js';

/** The plan in words, after whatever was decided on the user's behalf. */
export function howItWasRead(plan: Plan, language: Language): string {
  const list = (items: string[]): string => listed(items, language);
  const describe = (conditions: Condition[]): string =>
    escapeMarkdown(describeConditions(conditions, language));
  const columns = plan.kind === 'tools' ? (plan.columns ?? []) : [];
  const what = list([
    ...plan.measures.map((measure) => escapeMarkdown(measureTitle(measure)[language])),
    ...columns.map(({ name }) => quoted(name)),
  ]);
  const by = list(plan.groups.map((group) => quoted(groupTitle(group)[language])));
  const order = plan.ranking ? rankingText(plan.ranking)[language] : testsText(plan.tests)[language];
  const where = describe(plan.conditions);
  const source = tableTitle(plan.table)[language];

  const aim = aimOf(plan, what, describe);
  const reading = {
    en: `Read as: ${aim.en}${by && ` for each ${by}`}${order}, over ${where ? 'the' : 'all'} rows of ${source}${where && ` where ${where}`}.`,
    zh: `问题理解为：对${source}${where ? `中 ${where} 的行` : '的全部行'}，${by && `按${by}分组，`}${aim.zh}${order}。`,
  };
  return [sentences(plan.notes, language), reading[language]].filter(Boolean).join('\n\n');
}

function aimOf(plan: Plan, what: string, describe: (conditions: Condition[]) => string): Phrase {
  switch (plan.kind) {
    case 'tools':
      return {
        en: `${plan.purpose.en}${what && ` of ${what}`}`,
        zh: `给出${what && `${what}的`}${plan.purpose.zh}`,
      };
    case 'part':
      return {
        en: `the share of ${describe(plan.part)} in ${what}`,
        zh: `求 ${describe(plan.part)} 在${what}中的占比`,
      };
    case 'comparison':
      return {
        en: `${what} where ${describe(plan.current)}, against ${describe(plan.base)}`,
        zh: `求 ${describe(plan.current)} 的${what}，并与 ${describe(plan.base)} 比较`,
      };
    case 'summary':
      return { en: what, zh: `求${what}` };
  }
}

function testsText(tests: Plan['tests'] = []): Phrase {
  const text = escapeMarkdown(tests.map(({ op, values }) => `${op} ${values[0]}`).join(', '));
  return { en: text && `, keeping those ${text}`, zh: text && `，保留结果 ${text} 的组` };
}

function rankingText({ descending, places, isWithin }: Ranking): Phrase {
  const order = descending
    ? { en: ', ranked from highest to lowest', zh: '，从高到低排列' }
    : { en: ', ranked from lowest to highest', zh: '，从低到高排列' };
  if (!places) return order;
  return {
    en: `${order.en}, keeping the first${places > 1 ? ` ${places}` : ''}${isWithin ? ' of each' : ''}`,
    zh: `${order.zh}，${isWithin ? '各' : ''}取${places > 1 ? `前 ${places} 名` : '首位'}`,
  };
}
