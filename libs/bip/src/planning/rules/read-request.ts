import { BIP_ROLES } from '@app/config';
import { attributeOf, type KnownResource, termOf } from '../catalog.js';
import { type Filter, OWNER, PLACE, type Request } from '../request.js';
import { groupedField, takeFilters } from './filters.js';
import type { Lexicon } from './lexicon.js';
import type { Piece } from './pieces.js';
import type { Sentence } from './sentence.js';

const { students, teaching } = BIP_ROLES;

/** What one sentence says. With no `kind` it names no work, as "and in ECE?" does not. */
export type Reading = Omit<Request, 'kind'> & { kind?: Request['kind']; where: Filter[] };

/**
 * Reads a sentence as a question about one resource. It is understood only if nothing is left in `sentence.unread`.
 * With `guess`, unknown words may be a name or a place, which the resolver must then find in the portal.
 */
export function readRequest(
  sentence: Sentence,
  resource: KnownResource,
  lexicon: Lexicon,
  guess: boolean,
): Reading {
  const guessed = guess ? takeGuess(sentence, resource) : {};
  const where = [...takeFilters(sentence, resource, lexicon), ...(guessed.where ?? [])];
  const isTeaching = resource.key === teaching.key;
  const isAboutMe = resource.key === students.key && !sentence.has('resource', 'count');
  const canBeMine = isTeaching || isAboutMe || Boolean(resource.owner?.length) || !resource.registered;
  const mine = canBeMine && sentence.takeAll('my', 'mine');

  // "Have I done" adds nothing to "my", which "my completed projects" might.
  if (resource.owner?.length)
    sentence.take(...sentence.free('done').filter((verb) => sentence.beside(verb, -1)?.kind === 'mine'));

  const [ranked] = sentence.has('most') ? takeRanking(sentence) : [];
  const group = ranked ?? takeGroup(sentence);
  const reading: Reading = { resource: resource.key, name: guessed.name, where, mine };
  const asksTeachers =
    isTeaching && (sentence.has('teachers') || (sentence.has('teach') && !sentence.has('resource')));

  if (asksTeachers) {
    reading.kind = 'teachers';
    if (group) sentence.release(sentence.pieces.find(({ kind }) => kind === 'field')!);
    sentence.takeAll('count');
  } else if (reading.name || (mine && isAboutMe)) {
    reading.kind = 'details';
  } else if (sentence.takeAll('count') || ranked || (group && !sentence.has('list'))) {
    Object.assign(reading, { kind: 'count', group_by: group });
  } else if (sentence.has('list', 'details')) {
    Object.assign(reading, { kind: 'list', order_by: group });
  }

  // A record shows any field, and a list its names, but "which departments have events" asks for no list of events.
  const shown = sentence
    .free('field')
    .filter(
      (piece) =>
        reading.kind === 'details' ||
        (reading.kind !== 'count' &&
          (resource.namedBy?.includes(piece.field) || sentence.touching(piece, 1)?.text === 'of')),
    );
  sentence.take(...shown);
  if (reading.kind === 'details') reading.fields = shown.map(({ field }) => field);
  if (resource.dateField && sentence.takeAll('when')) reading.fields?.push(resource.dateField);
  if (shown.length > 1) sentence.takeAll('and');

  if (isTeaching) sentence.takeAll('teach', 'teachers');
  sentence.takeAll('list', 'details', 'resource');
  return reading;
}

function takeGroup(sentence: Sentence): string | undefined {
  const field = groupedField(sentence);
  if (!field) return undefined;
  sentence.take(sentence.free('field').find((piece) => piece.field === field)!);
  sentence.takeAll('group', 'by', 'wise');
  return field;
}

/** "Which department has the most students?", but not "the event with the most applicants". */
function takeRanking(sentence: Sentence): string[] {
  const [field] = sentence.free('field');
  const [most] = sentence.free('most');
  const nouns = sentence.pieces.filter(({ kind }) => kind === 'resource');
  if (!field || !most || [most, ...nouns].some(({ start }) => start < field.start)) return [];
  sentence.take(field, most);
  return [field.field];
}

/** "Events that were held" and "competitions now" speak of a time, and give no dates for it. */
export function vagueTime(
  sentence: Sentence,
  resource: KnownResource,
  { mine, name, where }: Request,
): Piece[] {
  if (mine || name || resource.key === teaching.key) return [];
  if (!resource.dateField) return where?.length ? [] : sentence.free('now');
  const isDated = where?.some((filter) => /_(?:date|at)$/.test(filter.field) && !termOf(resource, filter));
  const hasTerm = sentence.pieces.some((piece) => piece.kind === 'value' && piece.isTerm);
  if (isDated) return [];
  return hasTerm ? sentence.free('past') : sentence.free('past', 'timed', 'now');
}

/** A course has a mapping for each of its teachers and classes, so a count of mappings is no count of courses. */
export function miscounted(sentence: Sentence, { kind, resource }: Request): Piece[] {
  const isCounted =
    kind === 'count' && resource === teaching.key && !/mapping|record|row/i.test(sentence.text);
  return isCounted ? sentence.pieces.filter(({ kind }) => kind !== 'filler') : [];
}

function takeGuess(sentence: Sentence, resource: KnownResource): { name?: string; where?: Filter[] } {
  const run = sentence.unknown(false);
  if (run.length === 0) return {};
  const before = sentence.touching(run[0]!, -1);
  const label = before?.kind === 'by' ? sentence.touching(before, -1) : before;
  const filter = (field: string, ...cues: Piece[]): { where: Filter[] } => {
    sentence.take(...cues);
    return { where: [{ field, value: sentence.quote(run) }] };
  };
  const isSet =
    sentence.has('count') ||
    sentence.pieces.some(({ kind, text }) => kind === 'resource' && /s$/i.test(text));
  const isOwner = before?.kind === 'of' || /^(?:['’]s|\s*的)/.test(sentence.text.slice(run.at(-1)!.end));
  const place = resource.placeField ? PLACE : attributeOf(resource, 'department');
  const [nameField] = resource.registered ? (resource.namedBy ?? []) : ['name'];

  if (sentence.isFree(label, 'field') && sentence.has('resource', 'value')) {
    if (isSet || !resource.namedBy?.includes(label.field)) return filter(label.field, label, before!);
    sentence.take(label);
  }
  const verb = before?.kind === 'mine' ? sentence.touching(before, -1) : before;
  if (verb?.kind === 'teach' && resource.key === teaching.key) return filter(teaching.course);
  const denial = sentence.beside(run[0]!, -1);
  if (
    place === PLACE &&
    sentence.isFree(denial, 'not') &&
    (before?.kind === 'in' || /^outside$/i.test(denial.text))
  ) {
    sentence.take(denial);
    return { where: [{ field: PLACE, op: 'not', value: sentence.quote(run) }] };
  }
  if (before?.kind === 'in') return place ? filter(place) : {};
  if (sentence.has('my', 'mine')) return {};
  if (isOwner && resource.owner?.length) return filter(OWNER);
  if (!nameField) return {};
  if (isSet) return before?.kind === 'named' ? filter(nameField, before) : {};
  sentence.takeAll('named');
  return { name: sentence.quote(sentence.unknown(true)) };
}
