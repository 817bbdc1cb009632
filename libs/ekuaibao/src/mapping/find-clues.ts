import {
  blank,
  findCounts,
  findDates,
  findMoney,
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
const DENIAL = /(?:[不无非没别勿]|取消|\b(?:not?|non|without)\b|n't)[^，,]{0,8}$/i;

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
    .map(({ sure, price, ...found }): Clue => ({ ...found, kind: 'money', part: price, weak: !sure }))
    .filter((amount) => !numbers.some((number) => overlap(amount, number)));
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
  return [...texts, ...names, ...numbers, ...dates, ...amounts, ...counts, ...switches].sort(
    (one, other) => one.start - other.start,
  );
}

/** What follows 备注： to the end of its clause, or stands in quotes there. */
function textsFor(sentence: string, field: Field, names: string): Clue[] {
  const lead = isTitle(field) ? IS : `(?:${IS}|(?<=备注) ?)`;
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
  const isDenied =
    DENIAL.test(before + named.replace(field.label, '')) ||
    /^(?:就|先)?(?:不[用要必需]|取消|去掉)/.test(after);
  const isOpen = /是否|[要需]不[要需]|可能|也许|不是不|maybe/i.test(before + named) || /^[吗不]/.test(after);
  const words =
    'value' in readSwitch(answer) ? answer : isOpen ? before + named + after : isDenied ? '否' : '是';
  return { ...span, kind: 'switch', words, field };
}
