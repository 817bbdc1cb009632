import { MONTH_NAME_PATTERN } from '@app/language';
import type { KnownResource } from '../catalog.js';
import { type Filter, MY_OWN } from '../request.js';
import type { Lexicon } from './lexicon.js';
import type { Piece } from './pieces.js';
import type { Sentence } from './sentence.js';

const BARE_MONTH = new RegExp(`^(?:${MONTH_NAME_PATTERN})$`, 'i');

interface Said {
  field: string;
  value: string;
  /** Whether it can be denied, or be one of several. Periods and terms cannot. */
  isPlain: boolean;
  isTerm?: boolean;
  first: Piece;
  last: Piece;
}

/** Takes the values of a sentence, with the fields, "not" and "or" that belong to them. */
export function takeFilters(sentence: Sentence, resource: KnownResource, lexicon: Lexicon): Filter[] {
  const dateField = resource.dateField ?? lexicon.dateFields.find((name) => !name.endsWith('_at'));
  const said: Said[] = [];
  const say = (piece: Piece, field: string, value: string, isPlain: boolean): void => {
    const sides = [sentence.beside(piece, -1), sentence.beside(piece, 1)];
    const label = sides.find((side) => sentence.isFree(side, 'field') && side.field === field);
    const [first, last] = [piece, label ?? piece].sort((a, b) => a.start - b.start) as [Piece, Piece];
    sentence.take(first, last);
    said.push({ field, value, isPlain, isTerm: piece.kind === 'value' && piece.isTerm, first, last });
  };
  const fieldsBeside = (piece: Piece): string[] =>
    [sentence.beside(piece, -1), sentence.beside(piece, 1)].flatMap((side) =>
      sentence.isFree(side, 'field') ? side.field : [],
    );

  for (const piece of sentence.free('value'))
    say(piece, piece.field, piece.value ?? piece.readAs ?? piece.text, !piece.isTerm);

  for (const piece of sentence.free('period')) {
    const field = fieldsBeside(piece).find((name) => lexicon.dateFields.includes(name)) ?? dateField;
    const isPast = sentence.has('past') && BARE_MONTH.test(piece.text);
    if (field) say(piece, field, isPast ? `latest ${piece.text}` : piece.text, false);
  }

  const numbers = sentence.free('number');
  for (const piece of numbers) {
    const [field] = fieldsBeside(piece).filter((name) => name !== groupedField(sentence));
    // In "2 departments" the number is a quantity, and no value.
    const next = sentence.touching(piece, 1);
    const isQuantity = sentence.isFree(next, 'field') && /^\d{1,3} .*s$/i.test(`${piece.text} ${next.text}`);
    if (field && !isQuantity) say(piece, field, piece.value, !lexicon.dateFields.includes(field));
  }
  // The 5 of "semester 3 or 5", the 3 of "3rd or 5th semester", and a year by itself.
  for (const piece of [...numbers, ...numbers.toReversed()]) {
    if (!sentence.isFree(piece, 'number')) continue;
    const partner = said.find(
      ({ first, last, value }) =>
        /^\d/.test(value) && (across(sentence, piece, -1) === last || across(sentence, piece, 1) === first),
    );
    if (partner) say(piece, partner.field, piece.value, partner.isPlain);
    else if (dateField && /^20\d\d$/.test(piece.text)) say(piece, dateField, piece.text, false);
  }

  // "My department" by itself asks for a field of the user's own record.
  if (
    !resource.owner ||
    (resource.owner.length === 0 && (sentence.has('resource', 'count') || sentence.refersBack))
  )
    for (const piece of sentence.free('my')) {
      const next = sentence.beside(piece, 1);
      if (sentence.isFree(next, 'field')) say(piece, next.field, MY_OWN, true);
    }

  return joined(
    sentence,
    said.sort((a, b) => a.first.start - b.first.start),
  );
}

export function groupedField(sentence: Sentence): string | undefined {
  return sentence
    .free('field')
    .find(
      (piece) =>
        ['group', 'by'].includes(sentence.beside(piece, -1)?.kind ?? '') ||
        sentence.beside(piece, 1)?.kind === 'wise',
    )?.field;
}

/** The piece on the other side of an "and" or "or". */
function across(sentence: Sentence, piece: Piece, step: 1 | -1): Piece | undefined {
  const link = sentence.beside(piece, step);
  return link && ['and', 'or'].includes(link.kind) ? sentence.beside(link, step) : undefined;
}

/** Neighbouring values of one field are alternatives, and one "not" denies them all. */
function joined(sentence: Sentence, said: Said[]): Filter[] {
  const filters: (Filter & { value: string[] })[] = [];
  said.forEach(({ field, value, isPlain, isTerm, first }, index) => {
    const earlier = said[index - 1];
    const before = sentence.beside(first, -1);
    // "Aren't there any competitions?" denies nothing.
    const isRhetorical = before === sentence.pieces[0] && /n['’]t$/i.test(before?.text ?? '');
    const isDenied = isPlain && !isRhetorical && sentence.isFree(before, 'not');
    if (isDenied) sentence.take(before);
    const isLinked = earlier !== undefined && across(sentence, first, -1) === earlier.last;
    const isAlternative =
      earlier?.field === field && (isLinked || sentence.touching(first, -1) === earlier.last);

    if (isAlternative && isPlain && earlier.isPlain) {
      filters.at(-1)!.value.push(value);
      if (isLinked) sentence.take(before!);
      return;
    }
    // Two values of one field that are no alternatives could only give zero.
    const hasRival = said
      .slice(0, index)
      .some((other) => other.field === field && other.isPlain === isPlain && !other.isTerm === !isTerm);
    if (hasRival && !isDenied) sentence.release(first);
    // "Events that are online and national" are both. "Competitions and online events" are two sets.
    const link = isDenied ? sentence.beside(before, -1) : before;
    const [noun, ...otherNouns] = sentence.free('resource');
    if (
      link?.kind === 'and' &&
      earlier &&
      noun &&
      noun.start < earlier.first.start &&
      otherNouns.length === 0
    )
      sentence.take(link);
    filters.push({ field, op: isDenied ? 'not' : 'is', value: [value] });
  });
  return filters;
}
