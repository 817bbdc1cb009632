import { overlap, type Span, spanOf } from '@app/language';
import { type Field, hasRows } from '../tenant/template.js';
import { around, clauseOf, type Clue, leadOf } from './clue.js';
import { isReference } from './fields.js';
import type { Said } from './mapping.js';
import { fits, type Scene } from './place-clues.js';

const ADDS = /[再另追增添新][加增买来去]|加[一上个]|另外|顺便|还[有要得]|\b(?:add|another|also|plus)\b/i;
const ITEM = /[机车门]票|酒店|住宿|餐[饮费]|交通|补[贴助]|运费|\b(?:flights?|hotel|meals?|taxi)\b/i;
const REMOVES_BEFORE =
  /(?:(?:不[要用]?|别)再?(?:[挂填写选记]|关联)|不[要买用]|不需要|无需|去掉|删[掉除]|取消|清[空除]|\b(?:remove|delete|drop|clear|no)(?: the)?) ?$/i;
export const REMOVES_AFTER = /(?:不[要买用挂填]了|不用[挂填写]|去掉|删[掉除了]|取消|清[空除]|留空)[了吧]?$/;
const CHANGES = /[减加改换删]|翻倍|一半|去掉|取消|推迟|提前|\b(?:double|half|halve|change|remove|add)\b/gi;

export function isRemoved(sentence: string, span: Span): boolean {
  const { before, after } = around(sentence, span);
  return REMOVES_BEFORE.test(before) || REMOVES_AFTER.test(after);
}

/** Whether a value comes on top of what there is, as in 再加一笔办公用品200 and 王五也去. */
export function isAdded({ sentence, clues }: Scene, clue: Clue): boolean {
  return ADDS.test(leadOf(sentence, clue, clues)) || /^也|^ too\b/i.test(around(sentence, clue).after);
}

/** 再加500元 and 酒店是800元 must not take the place of the whole amount. */
export function isPartOfAmount(scene: Scene, clue: Clue): boolean {
  return (
    clue.kind === 'money' && (isAdded(scene, clue) || ITEM.test(leadOf(scene.sentence, clue, scene.clues)))
  );
}

/** Marks the lists that a further sentence adds to or takes from. Any other that it names is replaced. */
export function markListEdits(scene: Scene, fields: Field[], said: Record<string, Said>): void {
  for (const field of fields.filter(isReference)) {
    const names = scene.clues.filter((clue) => fits(clue, field));
    const canLose = field.multiple || !(field.required || said[field.name]);
    const gone = names.filter(({ withdrawn }) => withdrawn && canLose).map(({ words }) => words);
    const adds = names.some((name) => said[field.name]?.words.includes(name.words) && isAdded(scene, name));
    if (gone.length > 0 || adds)
      said[field.name] = { words: [], origin: 'words', ...said[field.name], keepsAllBut: gone };
  }
}

/** Where a sentence strikes out a field by its name alone: 不要挂项目了. With a value beside it, only that value goes. */
export function clearedFields(
  { sentence, clues, vocabulary }: Scene,
  fields: Field[],
): (Span & { field: Field })[] {
  return fields
    .filter((field) => !field.required && !hasRows(field))
    .flatMap((field) =>
      [...sentence.matchAll(new RegExp(vocabulary.namesOf(field), 'gi'))].map((match) => ({
        ...spanOf(match),
        field,
      })),
    )
    .filter(
      (label) =>
        isRemoved(sentence, label) && !clues.some((clue) => overlap(clue, clauseOf(sentence, label))),
    );
}

/** The clauses that ask for a change, and of which nothing was read: 金额减半. */
export function unreadChanges(sentence: string, read: Span[]): string[] {
  return [...sentence.matchAll(CHANGES)]
    .map((match) => clauseOf(sentence, spanOf(match)))
    .filter((clause) => !read.some((span) => overlap(span, clause)))
    .map(({ start, end }) => sentence.slice(start, end).trim())
    .filter((words) => !/改一?下$|不用?[改变]|别改/.test(words));
}
