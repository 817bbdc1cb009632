import { findDates, isWithdrawn, overlap, type Span, spanOf } from '@app/language';
import { unlessDown } from '../draft/values/outage.js';
import type { Directory } from '../tenant/directory.js';
import type { Template } from '../tenant/template.js';
import { around, type Clue } from './clue.js';
import { anyOf, everyField, isReference, type ReferenceField, sourceKey } from './fields.js';
import type { Vocabulary } from './vocabulary.js';

export const CHARGED_TO = String.raw`(?:[记算挂计放][在到入给]?|走|归|由|部门(?:[是为:：选填]|[改换][成为到])|\b(?:charged?|bill(?:ed)?|book(?:ed)?)(?: it| this)? (?:to|under)(?: the)?|\bdepartment(?: is|:))\s*`;
const PAYEE_IS = String.raw`(?:[付打转汇]款?给|收款(?:[人方]|单位|账户|信息)+(?:[是为:：]|[改换][成为到])?)`;
export const PAID_TO = String.raw`(?:${PAYEE_IS}|收款[是为:：]?|\bpay(?:able|ment)?(?: to)?|\bpayee(?: is|:)?)\s*`;

const WORD = String.raw`[\p{L}\d/]`;
const LEAD_IN =
  /^.*(?:[记算挂计放用属关][在到入给于联]|[改换][成为到]|不是|[的和跟与给为是走挂去做]|参加|负责|支持|推进)|^[记算归]/u;
const NO_NAME = /^(?:[这那该本此某各新]个?|一个|我们|公司|客户|相关|所属|the|this|that|a|our|new|for)?$/i;
const PERSON = String.raw`(?:(?!陪同|同行|[和与及是为由有])\p{Script=Han}){2,3}`;
const PEOPLE = new RegExp(
  String.raw`(?<=^|[，,：:\s是为由有])${PERSON}(?:[、和与及]${PERSON})*(?=陪同|同行|[，,。；;\s]|$)`,
  'gu',
);
const ALONG = new RegExp(`(?<=[和跟与])${PERSON}(?:[、和与及]${PERSON})*(?=一[起同])`, 'gu');
const NO_PERSON = /[我他她不无没别需要]|客户|同事|领导|老板|团队|[甲乙对]方|供应商|[一全][起程]|人$/;

/** The names in a sentence: those of the directory, aliases, and words that only look like one. */
export async function findNames(
  sentence: string,
  template: Template,
  directory: Directory,
  vocabulary: Vocabulary,
): Promise<Clue[]> {
  const fields = everyField(template).filter(isReference);
  const lists = [...new Map(fields.map((field) => [sourceKey(field), field])).values()];
  const mentioned = await Promise.all(
    lists.map(async (field) => {
      const mentions = (await unlessDown(directory.mentions(field.source, sentence))) ?? [];
      return mentions.map(({ text, offset }) => name(sourceKey(field), text, offset));
    }),
  );
  const aliased = lists.flatMap((field) =>
    vocabulary.valuesOf(field).flatMap(({ phrase, value }) =>
      [...sentence.matchAll(new RegExp(anyOf([phrase]), 'gi'))].map((match) => ({
        ...name(sourceKey(field), match[0], match.index),
        words: value,
        alias: match[0],
      })),
    ),
  );

  const dates = findDates(sentence);
  const known = [...aliased, ...mentioned.flat()].filter(
    (clue) => !dates.some((date) => date.start <= clue.start && clue.end <= date.end),
  );
  const unlisted = [...lookalikes(sentence, lists, known, dates), ...strangers(sentence, lists, known)];
  return longest([...known, ...unlisted]).map((clue) => ({
    ...clue,
    withdrawn: isWithdrawn(sentence, clue),
  }));
}

function name(source: string, words: string, start: number): Clue {
  return { kind: 'name', sources: [source], words, start, end: start + words.length };
}

/** Of names that overlap the longest counts, and of equal ones the first. One name may be on several lists. */
function longest(names: Clue[]): Clue[] {
  const kept: Clue[] = [];
  for (const clue of names.toSorted((one, other) => other.end - other.start - (one.end - one.start))) {
    const rival = kept.find((other) => overlap(clue, other));
    if (!rival) kept.push(clue);
    else if (rival.words === clue.words) rival.sources = [...new Set([...rival.sources!, ...clue.sources!])];
  }
  return kept;
}

/** Those who are said to come along, or are listed with one who is known, though the directory does not have them. */
function strangers(sentence: string, lists: ReferenceField[], known: Clue[]): Clue[] {
  const hasStaff = lists.some(({ source }) => source.of === 'staff');
  const staff = known.filter(({ sources }) => sources!.includes('staff'));
  const listed = [...sentence.matchAll(PEOPLE)].filter((list) => {
    const { before, after } = around(sentence, spanOf(list));
    return (
      /(?:陪同|同行)(?:人员?)?[是为有:：] ?$/.test(before) ||
      /^(?:陪同|同行)(?!人|[是为有:：])/.test(after) ||
      staff.some((person) => overlap(person, spanOf(list)))
    );
  });
  return [...(hasStaff ? listed : []), ...sentence.matchAll(ALONG)].flatMap((list) =>
    [...list[0].matchAll(/[^、和与及]+/g)]
      .map((person) => name('staff', person[0], list.index + person.index))
      .filter((person) => !NO_PERSON.test(person.words) && !known.some((other) => overlap(person, other))),
  );
}

/** 记在战略部 and 星河三期项目 name something, listed or not, and must not be passed over. */
function lookalikes(sentence: string, lists: ReferenceField[], known: Clue[], dates: Span[]): Clue[] {
  const find = (source: string, pattern: string, flags = 'giud'): Clue[] =>
    [...sentence.matchAll(new RegExp(pattern, flags))].map((match) =>
      name(source, match[1]!, match.indices![1]![0]),
    );
  const archives = lists.flatMap(({ source }) => (source.of === 'archive' ? [source.name] : []));
  const projects = archives.find((archive) => /项目|project/i.test(archive));

  const ofArchives = [...new Set([...archives, projects ?? '项目'])].flatMap((archive) => {
    const source = `archive:${archive}`;
    const isProjects = archive === (projects ?? '项目');
    const kind = anyOf(isProjects ? [archive, '项目'] : [archive]);
    const led = find(source, String.raw`${kind}(?:[是为:：选]|[改换][成为到])\s*(${WORD}+)`);
    const trailed = find(source, String.raw`(${WORD}+) ?${kind}(?![是为:：选改换经组部]|管理)`).map(
      (clue) => {
        const listed = known.find((other) => other.end === clue.end && other.sources!.includes(source));
        const from = Math.max(
          0,
          ...dates.filter((date) => overlap(date, clue)).map(({ end }) => end - clue.start),
        );
        const words = clue.words.slice(from).replace(LEAD_IN, '');
        return listed ?? name(source, words, clue.end - words.length);
      },
    );
    const english = [String.raw`\b[Pp]roject:? (\p{Lu}[\w-]*)`, String.raw`\b(\p{Lu}[\w-]*) project\b`];
    const whole = led.filter(
      (clue) =>
        !known.some((other) => other.start === clue.start && /^[和与及]/.test(sentence.slice(other.end))),
    );
    return [
      ...whole,
      ...trailed,
      ...(isProjects ? english.flatMap((pattern) => find(source, pattern, 'gud')) : []),
    ];
  });
  const departments = [
    ...find(
      'department',
      String.raw`${CHARGED_TO}((?:(?![记算挂])${WORD}){1,16}?(?:部|中心|办公室|小?组|团队|分公司(?!${WORD}{2,6}部)))`,
    ),
    ...find(
      'department',
      String.raw`\b(?:charged?|bill(?:ed)?)(?: it| this)? to (?:the )?(?!project\b)([a-z&]+(?: [a-z&]+){0,2}?)(?= department| team| dept|[,.;]|$)(?<!project)`,
    ),
    ...find(
      'department',
      String.raw`(?:记在|记到|算在|挂在|计入|(?<=^|[，, ])算(?![我上是了])(?=${WORD}+的))(${WORD}{2,8}?)(?:名下|头上|账上|[上下的])?(?=[，。,;；]|$)`,
    ).filter((clue) => ![...known, ...ofArchives].some((other) => overlap(clue, other))),
  ].filter((clue) => !known.some((other) => other.start <= clue.start && clue.end <= other.end));
  const places = find('city', String.raw`[去到赴](\p{Script=Han}{2,5}?)出差`).filter(
    (clue) =>
      ![...known, ...dates].some((other) => overlap(clue, other)) &&
      !around(sentence, clue).before.endsWith('回'),
  );
  const payees = find('payee', String.raw`${PAYEE_IS} ?(${WORD}{2,24}?)(?=[，。,;；\d]|$)`);
  return [...ofArchives, ...departments, ...places, ...payees].filter(({ words }) => !NO_NAME.test(words));
}
