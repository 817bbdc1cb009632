import type { FormField, Language, Phrase } from '@app/core';
import type { Draft, DraftForm } from './draft.js';
import {
  entryOption,
  formField,
  hintFor,
  labelled,
  NONE,
  OTHER,
  sentences,
  unplacedNote,
  valueOption,
} from './form-fields.js';
import { choicesAt, mainAmount, type Place, placesOf, slotAt } from './places.js';
import { takesSeveral } from './values/read.js';
import { shown } from './values/show.js';

/** Past this, the fields that only some types of row require wait until the type is known. */
const MOST_GUESSES = 8;

/** Everything that is missing or in doubt, or undefined when there is nothing to ask. */
export function questionForm(draft: Draft, language: Language): DraftForm | undefined {
  const places = openPlaces(draft);
  if (places.length === 0) return undefined;
  const { name } = draft.template;
  const message = [
    sentences([draft.notice], language),
    { en: `${name} needs a little more from you:`, zh: `${name}还需要你补充：` }[language],
    ...places.map((place) =>
      labelled(place.title[language], sentences([reasonAt(place), candidatesAt(place)], language), language),
    ),
    sentences([unplacedNote(draft)], language),
  ];
  return {
    kind: 'question',
    message: message.filter(Boolean).join('\n'),
    fields: places.flatMap((place) => {
      const fields = fieldsAt(draft, place, language);
      return place.inOptionalRow ? fields.map((field) => skippable(field, language)) : fields;
    }),
  };
}

export function openPlaces(draft: Draft): Place[] {
  const places = placesOf(draft).filter(({ field }) => field.kind !== 'unsupported');
  const open = places.filter((place) => slotAt(place)?.doubt ?? isMissing(draft, place));
  const guesses = places.filter(
    (place) =>
      !place.required && place.requiredFor?.length && !slotAt(place) && place.field.kind !== 'attachments',
  );
  return places.filter(
    (place) => open.includes(place) || (guesses.length <= MOST_GUESSES && guesses.includes(place)),
  );
}

function skippable(field: FormField, language: Language): FormField {
  if (!field.required || field.default !== undefined) return field;
  const note = { en: ' Answer nothing in this row to go without it.', zh: '此行全部留空则不添加此行。' };
  return { ...field, required: false, description: `${field.description}${note[language]}` };
}

function isMissing(draft: Draft, place: Place): boolean {
  const slot = slotAt(place);
  if (!place.required || slot?.value || slot?.origin === 'sum' || draft.computed.includes(place.key))
    return false;
  return !(slot && mayBeComputed(draft, place));
}

/** The API does not mark formulas. The main amount is always asked, lest a slip leave it out. */
function mayBeComputed(draft: Draft, place: Place): boolean {
  const siblings = placesOf(draft).filter(({ slots }) => slots === place.slots);
  const isFigure = place.field.kind === 'money' || place.field.kind === 'number';
  return isFigure && !draft.demanded.includes(place.key) && mainAmount(siblings)?.name !== place.name;
}

function reasonAt(place: Place): Phrase {
  const doubt = slotAt(place)?.doubt;
  if (doubt) return doubt.reason;
  if (place.required && place.inOptionalRow) return { en: 'Needed for this row.', zh: '此行需要此项。' };
  if (place.required) return { en: 'Required.', zh: '必填。' };
  const types = place.requiredFor ?? [];
  return { en: `Only needed for ${types.join(', ')}.`, zh: `类型为${types.join('、')}时才需要填。` };
}

function candidatesAt(place: Place): Phrase | undefined {
  const candidates = (slotAt(place)?.doubt?.candidates ?? []).map(shown);
  if (candidates.length === 0) return undefined;
  return {
    en: `Choices: ${candidates.map(({ en }) => en).join('; ')}.`,
    zh: `可选：${candidates.map(({ zh }) => zh).join('；')}。`,
  };
}

function fieldsAt(draft: Draft, place: Place, language: Language): FormField[] {
  const slot = slotAt(place);
  const candidates = (slot?.doubt?.candidates ?? []).map((value) => valueOption(value, language));
  const options = candidates.length > 0 ? candidates : choicesAt(draft, place)?.map(entryOption);
  const asked = formField(place, options, language);
  const kept = slot?.value && {
    en: `Already in: ${shown(slot.value).en}.`,
    zh: `已填入：${shown(slot.value).zh}。`,
  };
  const required = place.required && !kept;
  const mayLeaveOut = !required &&
    slot?.doubt && { en: 'Leave it empty to go without.', zh: '留空则不填此项。' };

  if (!asked.options) {
    const computable = required &&
      mayBeComputed(draft, place) && {
        en: 'If Ekuaibao computes it, leave it empty.',
        zh: '若由易快报自动计算，可留空。',
      };
    const description = sentences(
      [reasonAt(place), kept, hintFor(place.field), mayLeaveOut, computable],
      language,
    );
    return [{ ...asked, required, description, ...(computable && { default: '' }) }];
  }

  const mayType = candidates.length > 0;
  const own: FormField = {
    ...formField(place, undefined, language),
    name: `${place.name}.${OTHER}`,
    title: { en: `${asked.title} (in your own words)`, zh: `${asked.title}（自行填写）` }[language],
    description: sentences(
      [{ en: 'If none of these is right.', zh: '以上都不对时填写。' }, hintFor(place.field)],
      language,
    ),
  };
  const choice: FormField = takesSeveral(place.field)
    ? { ...asked, required, description: sentences([reasonAt(place), kept, mayLeaveOut], language) }
    : {
        ...asked,
        required: required || slot?.doubt !== undefined,
        description: reasonAt(place)[language],
        options: [
          ...asked.options,
          ...(mayType
            ? [{ value: OTHER, label: { en: 'None of these', zh: '都不是，我来填写' }[language] }]
            : []),
          ...(required ? [] : [{ value: NONE, label: { en: 'Leave it out', zh: '不填此项' }[language] }]),
        ],
      };
  return mayType ? [choice, own] : [choice];
}
