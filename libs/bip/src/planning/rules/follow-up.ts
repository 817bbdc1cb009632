import { BIP_ROLES } from '@app/config';
import { attributeOf, type KnownResource } from '../catalog.js';
import { type Filter, OWNER, type Request } from '../request.js';
import type { Reading } from './read-request.js';
import type { Sentence } from './sentence.js';

/** "And" and "what about" change nothing in a question that stands by itself. */
export function takeOpening(sentence: Sentence): void {
  sentence.takeAll('again');
  if (sentence.isFree(sentence.pieces[0], 'and')) sentence.take(sentence.pieces[0]);
}

/** Lays a reading over the earlier request. Undefined when it stands alone, or needs more than rules can carry over. */
export function followUp(
  sentence: Sentence,
  reading: Reading,
  earlier: Request,
  resource: KnownResource,
): Request | undefined {
  // In "ECE students and their e-mails" the pronoun has a noun of its own.
  const [pronoun] = sentence.free('them');
  if (sentence.pieces.some(({ kind, start }) => kind === 'resource' && start < (pronoun?.start ?? 0)))
    return undefined;
  const narrows = pronoun !== undefined;
  const isSame = resource.key === earlier.resource;
  // "His achievements", after a question about one student.
  if (narrows && earlier.name && earlier.resource === BIP_ROLES.students.key && resource.owner?.length) {
    sentence.take(pronoun);
    const where = [...reading.where, { field: OWNER, value: earlier.name }];
    return { ...reading, kind: reading.kind ?? 'list', where };
  }
  const standsAlone = reading.mine || (reading.kind !== undefined && sentence.has('resource', 'teach'));
  if (narrows ? !isSame : standsAlone) return undefined;

  if (earlier.kind === 'details') {
    if (reading.name)
      return {
        ...reading,
        kind: 'details',
        fields: reading.fields?.length ? reading.fields : earlier.fields,
      };
    const asked = sentence.free('field');
    if (
      !isSame ||
      reading.where.length > 0 ||
      reading.kind === 'count' ||
      asked.length + Number(narrows) === 0
    )
      return undefined;
    const fields = sentence.pieces.flatMap((piece) => (piece.kind === 'field' ? piece.field : []));
    sentence.takeAll('them', 'field', 'and');
    return { ...earlier, fields };
  }
  // What was computed, read or cut to a top few is no set of records that filters describe.
  if (!['count', 'list', 'teachers'].includes(earlier.kind) || reading.name || (narrows && earlier.limit))
    return undefined;
  if (earlier.kind === 'teachers' && (!isSame || reading.group_by)) return undefined;

  // "How many of them are online?" adds a condition, and "and in ECE?" replaces one.
  const isReplaced = ({ field }: Filter): boolean =>
    !narrows && reading.where.some((filter) => filter.field === (attributeOf(resource, field) ?? field));
  const where = [...(earlier.where ?? []).filter((filter) => !isReplaced(filter)), ...reading.where];
  const isNewWork = reading.kind !== undefined && earlier.kind !== 'teachers';
  sentence.takeAll('them');
  return {
    ...(isNewWork ? { ...reading, kind: reading.kind!, name: earlier.name } : earlier),
    resource: resource.key,
    mine: earlier.mine || reading.mine,
    where,
  };
}
