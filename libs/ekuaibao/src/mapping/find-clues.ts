import {
  blank,
  findCounts,
  findDates,
  findMoney,
  isDenied,
  overlap,
  readSwitch,
  type Span,
  spanOf,
} from '@app/language';
import type { Directory } from '../tenant/directory.js';
import type { Field, Template } from '../tenant/template.js';
import { around, type Clue } from './clue.js';
import { isTitle } from './fields.js';
import { findNames } from './find-names.js';
import type { Vocabulary } from './vocabulary.js';

const IS = String.raw`\s*(?:[:：=]|[改换][成为到]|[是为叫写填]|\b(?:is|to|should be)\b)\s*`;
const DENIAL = /[不无非没别勿]|取消|去掉|\b(?:not?|non|without)\b|n't/i;
const DENIAL_BEFORE = new RegExp(
  `(?:${DENIAL.source})(?:[需要用必是走再 -]|办理|安排|申请|need|an?){0,4}$`,
  'i',
);
const STRUCK_OUT = String.raw`(?:不[要用][填写]?|去掉|删[掉除]?|清[空除]|留空)[了吧]?(?:[，。,；;]|$)`;

const EXTRA = /[\p{Script=Han}]{0,6}(?<!税)另[算计](?! ?\d)|\bplus (?:the )?[a-z]+(?=[,.]|$)/giu;

/** Finds all that could be a value. Each kind is sought in what those before it left: 星河一期 holds no number. */
export async function findClues(
  sentence: string,
  template: Template,
  directory: Directory,
  vocabulary: Vocabulary,
): Promise<Clue[]> {
  const without = (spans: Span[]): string => blank(sentence, spans, '□');
  const labelled = (kind: Field['kind'], find: (field: Field, names: string) => Clue[]): Clue[] =>
    template.fields
      .filter((field) => field.kind === kind)
      .flatMap((field) => find(field, vocabulary.namesOf(field)));

  const texts = labelled('text', (field, names) => textsFor(sentence, field, names));
  const names = await findNames(without(texts), template, directory, vocabulary);
  const numbers = labelled('number', (field, words) =>
    numbersFor(without([...texts, ...names]), field, words),
  );
  const rest = without([...texts, ...names, ...numbers]);
  const dates = findDates(rest).map(({ firstDay, ...found }): Clue => ({
    ...found,
    kind: 'date',
    part: firstDay,
  }));
  const amounts = findMoney(without([...texts, ...names]))
    .map(({ sure, price, ...found }): Clue => ({
      ...found,
      kind: 'money',
      part: price,
      weak: !sure || isAside(sentence, found),
    }))
    .filter((amount) => !numbers.some((number) => overlap(amount, number)));
  // With 酒店另算 the amounts are not all that it costs. These words read as no amount, and so it is asked.
  const extras = [...rest.matchAll(EXTRA)].map((match): Clue => ({
    ...spanOf(match),
    kind: 'money',
    words: match[0],
  }));
  const counts = findCounts(blank(rest, [...dates, ...amounts], '□')).map(
    ({ start, end, measure }): Clue => ({
      kind: 'number',
      start,
      end,
      measure,
      words: sentence.slice(start, end),
    }),
  );
  const switches = labelled('switch', (field, words) =>
    [...rest.matchAll(new RegExp(words, 'gi'))].map((match) => switchAt(sentence, spanOf(match), field)),
  );
  const clues = [...texts, ...names, ...numbers, ...dates, ...amounts, ...extras, ...counts, ...switches];
  return clues
    .sort((one, other) => one.start - other.start)
    .map((clue) => ({
      ...clue,
      withdrawn: clue.withdrawn && (isDenied(sentence, clue) || isReplaced(clue, clues)),
    }));
}

/** 上次花了3000 and 200万的合同 are money, but not what is asked for. */
function isAside(sentence: string, amount: Span): boolean {
  const { before, after } = around(sentence, amount);
  const isPast = /上一?[次回]|去年|以前|之前|余额|还剩|\blast (?:time|year|trip)\b/i.test(before);
  return isPast || /^的?(?:合同|订单|大单|生意|标的)|^ (?:deal|contract)\b/i.test(after);
}

/** In 去南昌，改到后天 the change is one of the day, and 南昌 stands. */
function isReplaced(clue: Clue, clues: Clue[]): boolean {
  const next = clues.find(({ start }) => start >= clue.end);
  return next?.kind === clue.kind && next.sources?.[0] === clue.sources?.[0];
}

/** What follows 备注： to the end of its clause, or stands in quotes there. */
function textsFor(sentence: string, field: Field, names: string): Clue[] {
  const lead = isTitle(field) ? IS : `(?:${IS}|(?<=备注)(?!${STRUCK_OUT}) ?)`;
  const pattern = new RegExp(
    String.raw`${names}${lead}(?:[“"「]([^”"」]+)[”"」]|((?:[^，。；;,\n]|,(?=\d))+))`,
    'gid',
  );
  return [...sentence.matchAll(pattern)].map((match) => ({
    ...spanOf(match),
    kind: 'text',
    words: (match[1] ?? match[2]!).trim(),
    field,
  }));
}

function numbersFor(sentence: string, field: Field, names: string): Clue[] {
  const pattern = new RegExp(
    String.raw`${names}(?:${IS}| )?((?:大概|约)?[\d０-９零一二两三四五六七八九十几][-~到\d０-９.零一二两三四五六七八九十百千万几多]*(?:左右)?)`,
    'gi',
  );
  return [...sentence.matchAll(pattern)].map((match) => ({
    ...spanOf(match),
    kind: 'number',
    words: match[1]!,
    field,
  }));
}

/** To name a switch turns it on, unless the clause denies it. Anything less clear is left as words, and so asked. */
export function switchAt(sentence: string, span: Span, field: Field): Clue {
  const { before, after } = around(sentence, span);
  const named = sentence.slice(span.start, span.end);
  const answer = after.replace(new RegExp(`^${IS}(?=.)`, 'i'), '').trim();
  const own = named.replace(field.label, '');
  const isOff =
    DENIAL_BEFORE.test(before) || DENIAL.test(own) || /^[就先]?(?:不[用要必需]|取消|去掉)/.test(after);
  const isOpen =
    /是否|[要需]不[要需]|可能|也许|不是不|maybe/i.test(before + named) ||
    after.startsWith('吗') ||
    (!isOff && DENIAL.test(before + after));
  const words =
    'value' in readSwitch(answer) ? answer : isOpen ? before + named + after : isOff ? '否' : '是';
  return { ...span, kind: 'switch', words, field };
}
