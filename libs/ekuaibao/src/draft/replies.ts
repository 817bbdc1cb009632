import type { FormValue } from '@app/core';
import { hasRows } from '../tenant/template.js';
import { cardFields, cardPlaces, CORRECTION, SUBMIT } from './confirmation.js';
import type { Draft, DraftContext, FormValues, Slot } from './draft.js';
import { NONE, OTHER, quoted, valueOption } from './form-fields.js';
import { choicesAt, type Place, put, rowsOf, slotAt } from './places.js';
import { keepTitleTrue } from './prepare.js';
import { doubtStaleProducts } from './products.js';
import { openPlaces } from './questions.js';
import { settle, wordsIn } from './settle.js';
import { read, takesSeveral, together } from './values/read.js';
import { entriesOf, type Reading, referenceTo } from './values/value.js';

export interface Decision {
  /** No value was changed and no correction was written. */
  confirmed: boolean;
  submit: boolean;
  correction?: string;
}

/** Takes the reply to `questionForm`. */
export async function applyAnswers(
  earlier: Draft,
  values: FormValues,
  context: DraftContext,
): Promise<Draft> {
  const draft = structuredClone(earlier);
  const asked = openPlaces(draft);
  const leftOut = await Promise.all(asked.map((place) => answer(draft, place, values, context)));
  draft.unplaced.push(...leftOut.flat());
  dropSkippedRows(draft, asked, values);
  return settle(draft, context);
}

/** What the reply to `confirmationForm` asks for. */
export function decisionOf(draft: Draft, values: FormValues): Decision {
  const correction = String(values[CORRECTION] ?? '').trim() || undefined;
  const confirmed = !correction && editedNames(draft, values).length === 0;
  return { confirmed, submit: values[SUBMIT] === true, correction };
}

/** Takes the changed values in the reply to `confirmationForm`. */
export async function applyEdits(earlier: Draft, values: FormValues, context: DraftContext): Promise<Draft> {
  const draft: Draft = { ...structuredClone(earlier), notice: undefined };
  const edited = editedNames(draft, values);
  const rowFields = draft.template.fields.filter(hasRows);
  const places = cardPlaces(draft, (field, row) => (draft.rows[field.name] = [...rowsOf(draft, field), row]));

  await Promise.all(
    places
      .filter(({ name }) => edited.includes(name))
      .map(async (place) => {
        const before = slotAt(place);
        const after = await slotFrom(draft, place, values[place.name] ?? '', context);
        put(place, { ...after, corrected: before?.alias ?? before?.corrected });
        keepTitleTrue(draft, before, after);
      }),
  );
  doubtStaleProducts(draft, earlier);
  // That takes out a row whose type was cleared, and the spare row if no type was chosen for it.
  for (const field of rowFields) {
    draft.rows[field.name] = rowsOf(draft, field).filter(({ type }) => type?.value ?? type?.doubt);
  }
  return settle(draft, context);
}

/** An optional row goes if none of its questions was answered, and it cannot stand as it is. */
function dropSkippedRows(draft: Draft, asked: Place[], values: FormValues): void {
  const answered = asked.filter(({ name }) => plain(values[name]) || plain(values[`${name}.${OTHER}`]));
  const skipped = openPlaces(draft)
    .filter(({ inOptionalRow, slots }) => inOptionalRow && !answered.some((place) => place.slots === slots))
    .map(({ slots }) => slots);
  draft.unplaced.push(...skipped.flatMap((row) => Object.values(row).flatMap(wordsIn)));
  for (const [name, rows] of Object.entries(draft.rows))
    draft.rows[name] = rows.filter((row) => !skipped.includes(row));
}

/** Returns the words that the user chose to go without. */
async function answer(
  draft: Draft,
  place: Place,
  values: FormValues,
  context: DraftContext,
): Promise<string[]> {
  const before = slotAt(place);
  const doubted = before?.doubt?.words ?? [];
  const [chosen = '', own = ''] = [values[place.name], values[`${place.name}.${OTHER}`]];
  const isOwn = String(own).trim() !== '';
  if (before?.doubt?.candidates.length && chosen === OTHER && !isOwn) {
    const { en, zh } = quoted(doubted);
    const reason = { en: `What did you mean by ${en}?`, zh: `${zh}指的是什么？` };
    put(place, { ...before, doubt: { reason, candidates: [], words: doubted } });
    return [];
  }

  const several = takesSeveral(place.field);
  const given = several ? [chosen, own] : [isOwn ? own : chosen];
  const slots = await Promise.all(given.map((each) => slotFrom(draft, place, each, context)));
  const isAnswered = slots.some(({ value, doubt }) => value ?? doubt);
  if (!isAnswered && !before && !place.required) return [];

  const [only] = doubted.length === 1 && before?.words.length === 1 ? doubted : [];
  put(place, {
    ...(several ? together([{ value: before?.value }, ...slots]) : slots[0]),
    origin: 'form',
    words: slots.flatMap(({ words }) => words),
    corrected: before?.corrected ?? before?.alias ?? only,
    despiteSum: before?.despiteSum,
    isTotal: before?.isTotal,
  });
  return isAnswered ? [] : doubted;
}

async function slotFrom(draft: Draft, place: Place, given: FormValue, context: DraftContext): Promise<Slot> {
  if (typeof given === 'boolean') return { origin: 'form', words: [], value: { kind: 'switch', on: given } };
  const slot = slotAt(place);
  const known = [...entriesOf(slot?.value), ...(choicesAt(draft, place) ?? [])];
  const offered = [...(slot?.doubt?.candidates ?? []), ...known.map((entry) => referenceTo(entry))];
  const several = takesSeveral(place.field);
  const parts = Array.isArray(given) ? given : several ? String(given).split(/[、,，;；]/) : [String(given)];

  const picked: Reading[] = [];
  const words: string[] = [];
  for (const part of parts.map((each) => each.trim())) {
    if (part === '' || (part === NONE && offered.length > 0)) continue;
    const held = entriesOf(slot?.value).find(({ label }) => several && label === part);
    const value = held ? referenceTo(held) : offered.find((each) => valueOption(each, 'en').value === part);
    if (value) picked.push({ value });
    else words.push(part);
  }
  const reading = await read(words, place.field, context);
  return { origin: 'form', words, ...(several ? together([...picked, reading]) : (picked[0] ?? reading)) };
}

function editedNames(draft: Draft, values: FormValues): string[] {
  return cardFields(draft, 'en')
    .filter(({ name, default: shown }) => values[name] !== undefined && plain(values[name]) !== plain(shown))
    .map(({ name }) => name);
}

/** Some clients send false or "" for a field that nobody touched, so those count as empty. */
function plain(value: FormValue = ''): string {
  if (Array.isArray(value)) return value.toSorted().join('\n');
  return value === false || value === NONE ? '' : String(value).trim();
}
