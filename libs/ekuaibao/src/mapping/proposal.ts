import { findNumbers, isWithdrawn, overlap, type Span, spanOf } from '@app/language';
import { z } from 'zod';
import { type Field, hasRows, type RowsField, type Template } from '../tenant/template.js';
import { type Clue, say } from './clue.js';
import { anyOf, fieldCalled, isApplicationDate, isReference, isTitle, sourceKey } from './fields.js';
import { switchAt } from './find-clues.js';
import type { Rows } from './find-rows.js';
import { isAdded } from './further.js';
import type { Advice } from './lay-out.js';
import type { SaidRow } from './mapping.js';
import { fits, labelledFor, type Scene, wordsFor } from './place-clues.js';

const quoteSchema = z.union([z.string(), z.number()]).transform((words) => String(words).trim());
const quotesSchema = z.record(z.string(), z.union([quoteSchema, z.array(quoteSchema)]).nullable());

export const proposalSchema = z.object({
  title: z.string().trim().nullish(),
  fields: quotesSchema,
  rows: z
    .record(z.string(), z.array(z.object({ type: z.string().nullish(), fields: quotesSchema })))
    .nullish(),
});
export type Proposal = z.infer<typeof proposalSchema>;

class BadProposal extends Error {}

/**
 * Ties the sentence's clues to the fields that the model quoted them for. A quote stands for the whole clue that it
 * touches, so 五千 cannot lose its 左右. Undefined if the model wrote anything that the user did not.
 */
export function follow(
  proposal: Proposal,
  found: Scene,
  template: Template,
): { scene: Scene; advice: Advice } | undefined {
  const scene = { ...found, clues: found.clues.map((clue) => ({ ...clue })) };
  try {
    const rows = Object.entries(proposal.rows ?? {}).flatMap(([key, proposed]) => {
      const [field] = fieldCalled(key, template.fields).filter(hasRows);
      return field && proposed.length > 0 ? [[field.name, rowsOf(scene, field, proposed)] as const] : [];
    });
    for (const [field, clue] of quoted(scene, proposal.fields, template.fields)) {
      if (!isApplicationDate(field) || labelledFor(scene, clue, [field]).length > 0) clue.field ??= field;
    }
    return { scene, advice: { title: titleOf(proposal, scene, template), rows: Object.fromEntries(rows) } };
  } catch (error) {
    if (error instanceof BadProposal) return undefined;
    throw error;
  }
}

function rowsOf(scene: Scene, field: RowsField, proposed: NonNullable<Proposal['rows']>[string]): Rows {
  const used: Clue[] = [];
  const rows = proposed.map(({ type: name, fields }) => {
    const type = field.rowTypes.find((one) => one.name === name);
    const row: SaidRow = { type: type?.name, fields: {} };
    for (const [place, clue] of quoted(scene, fields, (type ?? field.rowTypes[0])?.fields ?? [], used)) {
      if (clue.kind === 'money' && used.includes(clue)) throw new BadProposal();
      say(row.fields, place, wordsFor(clue, place), clue.alias);
      if (clue.kind === 'money' && isAdded(scene, clue)) row.change = 'add';
      used.push(clue);
    }
    return row;
  });
  return { rows, used };
}

function quoted(
  scene: Scene,
  quotes: Proposal['fields'],
  fields: Field[],
  taken: Clue[] = [],
): [Field, Clue][] {
  return Object.entries(quotes).flatMap(([key, words]) => {
    const [field] = fieldCalled(key, fields);
    if (!field || isTitle(field)) return [];
    return [words ?? []]
      .flat()
      .filter(Boolean)
      .flatMap((quote) => {
        const clues = cluesQuoted(scene, quote, field, taken).filter(({ withdrawn }) => !withdrawn);
        return clues.map((clue): [Field, Clue] => [field, clue]);
      });
  });
}

function cluesQuoted(scene: Scene, quote: string, field: Field, taken: Clue[]): Clue[] {
  const { sentence, clues } = scene;
  const numbers = findNumbers(sentence).map(({ offset, text }) => ({
    start: offset,
    end: offset + text.length,
  }));
  const cutsNumber = (span: Span): boolean =>
    numbers.some((number) => overlap(number, span) && (number.start < span.start || number.end > span.end));
  const spans = [...sentence.matchAll(new RegExp(anyOf([quote]), 'gi'))].map(spanOf);
  const touched = spans.map((span) => clues.filter((clue) => overlap(clue, span) && fits(clue, field)));
  const known =
    touched.find((some) => some.some((clue) => !taken.includes(clue))) ??
    touched.find((some) => some.length > 0);
  if (known) return known;

  const span = spans.find((one) => !cutsNumber(one));
  const clue = span && newClue(scene, span, field);
  if (!span || clue === undefined) throw new BadProposal();
  if (clue) clues.push(clue);
  return clue ? [clue] : [];
}

/** For words that the rules did not find. Null drops the quote, and undefined refuses the proposal. */
function newClue({ sentence, clues }: Scene, span: Span, field: Field): Clue | null | undefined {
  const words = sentence.slice(span.start, span.end);
  const clue = { ...span, words, withdrawn: isWithdrawn(sentence, span) };
  const others = clues.filter((other) => overlap(other, span));
  if (field.kind === 'switch') return switchAt(sentence, span, field);
  if (field.kind === 'text') {
    const isPoured =
      others.some(({ kind, weak }) => kind === 'money' && !weak) || words.length > sentence.length * 0.8;
    return isPoured ? null : { ...clue, kind: 'text' };
  }
  if (others.some(({ kind, weak }) => !weak && kind !== 'text')) return undefined;
  if (isReference(field)) return { ...clue, kind: 'name', sources: [sourceKey(field)] };
  if (field.kind === 'date' || field.kind === 'dateRange') return { ...clue, kind: 'date' };
  if (field.kind === 'number') return { ...clue, kind: 'number' };
  // The rules find every number that can be money, so one that they passed over is a code or a count.
  return field.kind === 'money' && findNumbers(words).length === 0 ? { ...clue, kind: 'money' } : undefined;
}

/** A title that is too long, or holds a number of the model's own, gives way to that of the rules. */
function titleOf({ title }: Proposal, { sentence }: Scene, template: Template): string | undefined {
  const field = template.fields.find(isTitle);
  if (!title || field?.kind !== 'text' || title.length > (field.maxLength ?? 30)) return undefined;
  return (title.match(/\d+|[一二两三四五六七八九][十百千万][一二三四五六七八九]?/g) ?? []).every((number) =>
    sentence.includes(number),
  )
    ? title
    : undefined;
}
