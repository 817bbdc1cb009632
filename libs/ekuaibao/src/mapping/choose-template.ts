import { isWithdrawn, spanOf } from '@app/language';
import type { Template } from '../tenant/template.js';
import { anyOf } from './fields.js';

/** What a template's name is about, and how people speak of that. */
const TOPICS: [name: RegExp, words: RegExp][] = [
  [
    /差旅|出差|travel|trip/i,
    /出差|差旅|前往|赴|(?<![过失除免])去(?![年掉买吃]|采购|(?<=[也不]去)了?(?:[，。,]|$))|飞(?!书)|[到在]\S{2,4}(?:拜访|见|开会)|\b(?:[Tt]rip|[Tt]ravel(?:ling)?|[Ff]ly(?:ing)?|[Vv]isit(?:ing)?|[Gg]o(?:ing)? to)\b/g,
  ],
  [/采购|购置|purchas|procure/i, /采购|购[买置]|续费|买(?!单|.{0,4}票)|\b(?:buy|buying|purchase|order)\b/gi],
  [
    /招待|宴请|hospitality|entertain/i,
    /招待|宴请|接待|请.{1,10}(?:吃|用餐)|\b(?:dinner|lunch|entertain(?:ing)?|hospitality)\b/gi,
  ],
  [/培训|training/i, /培训|课程|\b(?:training|course)\b/gi],
  [/借款|备用金|loan|advance/i, /借款|借支|备用金|\b(?:loan|advance)\b/gi],
  [/通用|general/i, /\bgeneral (?:request|requisition)\b/gi],
];
// 记在采购部 says nothing of a purchase.
const NAMES =
  /(?:采购|培训|招待|接待)(?:部|中心|组|经理|总监|员)|\b(?:purchasing|training) (?:department|team)\b/gi;

/** The one template that the sentence calls for, or else those to choose from. */
export function chooseTemplate(sentence: string, templates: Template[]): Template[] {
  const text = sentence.replace(NAMES, ' ');
  const says = (words: RegExp): boolean =>
    [...text.matchAll(words)].some((match) => !isWithdrawn(text, spanOf(match)));
  const saysName = (name: string): boolean => name.length > 1 && says(new RegExp(anyOf([name]), 'gi'));
  const stemOf = ({ name }: Template): string => name.replace(/(?:申请单?|单| request| requisition)$/i, '');

  const named = templates.filter(({ name }) => saysName(name));
  const fullest = named.filter(
    ({ name }) => !named.some((other) => other.name !== name && other.name.includes(name)),
  );
  const fitting = templates.filter(
    (template) =>
      saysName(stemOf(template)) || TOPICS.some(([name, words]) => name.test(template.name) && says(words)),
  );
  return [fullest, fitting].find((some) => some.length > 0) ?? templates;
}
