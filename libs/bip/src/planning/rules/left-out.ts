import { attributeOf, type Catalog, termOf } from '../catalog.js';
import { MY_OWN, type Request, valuesOf } from '../request.js';
import { mentions } from '../words.js';
import { Lexicon } from './lexicon.js';
import { type Piece, piecesOf } from './pieces.js';

/** Reading takes time. */
const MAX_LENGTH = 400;

/** The words that the rules know for conditions, and of which the model's request shows no trace. */
export async function leftOutOf(request: Request, question: string, catalog: Catalog): Promise<string[]> {
  const resource = catalog.find(request.resource ?? '');
  if (!resource || request.kind === 'details') return [];
  const selections = [request, ...(request.join ?? [])];
  const where = selections.flatMap((selection) => selection.where ?? []);
  const values = [request.name ?? '', ...where.flatMap(valuesOf)];
  const fields = [
    ...where
      .flatMap((filter) => [filter, ...(termOf(resource, filter)?.filters ?? [])])
      .map(({ field }) => field),
    request.group_by ?? '',
  ].map((words) => attributeOf(resource, words) ?? words);
  // The model's SQL, or its reading, can apply any condition but who the user is.
  const isFinal = !['compute', 'read'].includes(request.kind) && !request.join?.length;

  const isLeftOut = (piece: Piece): boolean => {
    if (piece.kind === 'my')
      return (
        Boolean(resource.owner?.length) && !selections.some(({ mine }) => mine) && !values.includes(MY_OWN)
      );
    if (!isFinal || values.some((value) => mentions(value, piece.text))) return false;
    if (piece.kind === 'value') return !piece.readAs && !fields.includes(piece.field);
    const isPeriod = piece.kind === 'period' && piece.text !== 'may' && Boolean(resource.dateField);
    return isPeriod && !fields.some((field) => /date|_at$/i.test(field));
  };
  const lexicon = await Lexicon.of(resource, catalog, 'departments');
  return piecesOf(question.normalize('NFKC').slice(0, MAX_LENGTH), lexicon, catalog.today)
    .filter(isLeftOut)
    .map(({ text }) => text);
}
