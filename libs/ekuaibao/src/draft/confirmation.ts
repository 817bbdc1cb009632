import type { FormField, FormValue, Language, Phrase } from '@app/core';
import { hasRows, type RowsField } from '../tenant/template.js';
import type { Draft, DraftForm, Row } from './draft.js';
import {
  entryOption,
  formField,
  hintFor,
  labelled,
  NONE,
  quoted,
  sentences,
  unplacedNote,
} from './form-fields.js';
import { choicesAt, headPlaces, type Place, placesInRow, placesOf, rowsOf, slotAt } from './places.js';
import { takesSeveral } from './values/read.js';
import { shown, typed } from './values/show.js';
import { entriesOf, type Value } from './values/value.js';

export const CORRECTION = 'correction';
export const SUBMIT = 'submit';

/** With more rows than this, their empty fields are left off the form. */
const MOST_ROWS_IN_FULL = 5;

export function confirmationForm(draft: Draft, language: Language): DraftForm {
  const { name } = draft.template;
  const message = [
    sentences([draft.notice], language),
    {
      en: `Please check your ${name}. Nothing is saved until you accept.`,
      zh: `请核对这份${name}，确认前不会写入易快报。`,
    }[language],
    ...valueLines(draft, language),
    ...warnings(draft).map((warning) => warning[language]),
  ];
  const correction: FormField = {
    name: CORRECTION,
    type: 'string',
    title: { en: 'Anything to change?', zh: '还要改什么？' }[language],
    description: {
      en: 'Say it in a sentence, such as “make it 7,200”.',
      zh: '用一句话说明，如“金额改成七千二”。',
    }[language],
    required: false,
    max_length: 2000,
  };
  const submit: FormField = {
    name: SUBMIT,
    type: 'boolean',
    title: { en: 'Submit for approval', zh: '提交审批' }[language],
    description: {
      en: 'Otherwise it is saved as a draft, which no approver sees.',
      zh: '不选则存为草稿，审批人不会看到。',
    }[language],
    required: false,
    default: false,
  };
  return {
    kind: 'confirm',
    message: message.filter(Boolean).join('\n'),
    fields: [...cardFields(draft, language), correction, submit],
  };
}

/** Every value with its origin, for a reader who sees no fields. */
export function valueLines(draft: Draft, language: Language): string[] {
  return placesOf(draft).flatMap((place) => {
    const value = slotAt(place)?.value;
    if (!value) return [];
    const origin = originAt(place)?.[language];
    const text = shown(value)[language];
    return [labelled(place.title[language], `${text} — ${origin}`, language)];
  });
}

/** The places on the form. After each list of rows comes the type of a spare row, which `onSpare` is told of. */
export function cardPlaces(draft: Draft, onSpare?: (field: RowsField, row: Row) => void): Place[] {
  const head = headPlaces(draft);
  const places = draft.template.fields.flatMap((field) => {
    if (!hasRows(field)) return head.filter(({ name }) => name === field.name);
    const rows = rowsOf(draft, field);
    const filled = rows
      .flatMap((row, index) => placesInRow(draft, field, row, index))
      .filter((place) => rows.length <= MOST_ROWS_IN_FULL || slotAt(place)?.value);
    if (field.rowTypes.length === 0) return filled;
    const spare = {};
    onSpare?.(field, spare);
    return [...filled, ...placesInRow(draft, field, spare, rows.length).slice(0, 1)];
  });
  return places.filter(
    ({ field }) =>
      field.kind !== 'unsupported' && (field.kind !== 'attachments' || draft.attachments.length > 0),
  );
}

export function cardFields(draft: Draft, language: Language): FormField[] {
  return cardPlaces(draft).map((place) => {
    const value = slotAt(place)?.value;
    const field = formField(place, optionsAt(draft, place, language), language);
    const description = value
      ? describeValue(place, value, language)
      : describeEmpty(draft, place, field, language);
    return {
      ...field,
      ...(description && { description }),
      ...(value && { default: defaultFor(field, value) }),
    };
  });
}

function optionsAt(draft: Draft, place: Place, language: Language): FormField['options'] {
  const choices = choicesAt(draft, place);
  if (!choices) return undefined;
  const held = entriesOf(slotAt(place)?.value);
  const options = [...choices, ...held.filter(({ id }) => !choices.some((each) => each.id === id))].map(
    entryOption,
  );
  const isRow = place.field.kind === 'rowType';
  if (held.length === 0 || takesSeveral(place.field) || (place.required && !isRow)) return options;
  const label = isRow ? { en: 'Remove this row', zh: '删除此行' } : { en: 'Leave it out', zh: '不填此项' };
  return [...options, { value: NONE, label: label[language] }];
}

function defaultFor({ type, options }: FormField, value: Value): FormValue {
  if (value.kind === 'switch') return value.on;
  const ids = entriesOf(value).map(({ id }) => id);
  if (type === 'array') return ids;
  return (options && ids[0]) ?? typed(value);
}

function describeValue(place: Place, value: Value, language: Language): string {
  const saysMore = value.kind === 'date' || value.kind === 'dateRange' || value.kind === 'money';
  return [originAt(place)?.[language], saysMore && shown(value)[language]].filter(Boolean).join(' · ');
}

function describeEmpty(draft: Draft, place: Place, { options }: FormField, language: Language): string {
  if (place.field.kind === 'rowType')
    return { en: 'Choose a type to add a row.', zh: '选择类型即可添加一行。' }[language];
  if (isLeftToEkuaibao(draft, place))
    return { en: 'Ekuaibao computes it.', zh: '由易快报自动计算。' }[language];
  return sentences([{ en: 'Optional.', zh: '选填。' }, !options && hintFor(place.field)], language);
}

function isLeftToEkuaibao(draft: Draft, place: Place): boolean {
  return !slotAt(place)?.value && (place.required || draft.computed.includes(place.key));
}

function originAt(place: Place): Phrase | undefined {
  const slot = slotAt(place);
  const words = quoted(slot?.words ?? []);
  switch (slot?.origin) {
    case 'words':
      // A row holds the name of its type, where the user may have said only 显示器.
      if (place.field.kind === 'rowType') return { en: 'Judged from your words', zh: '根据你的话判断' };
      return { en: `You said ${words.en}`, zh: `你说的${words.zh}` };
    case 'alias':
      return {
        en: `Learned alias: “${slot.alias}” means ${words.en}`,
        zh: `已学别名：“${slot.alias}”即${words.zh}`,
      };
    case 'composed':
      return { en: 'Composed from your sentence', zh: '根据你的话拟定' };
    case 'default':
      if (slot.value?.kind === 'date')
        return { en: 'Default: the day of your request', zh: '默认：申请当天' };
      return place.field.kind === 'reference'
        ? { en: 'Default: your department', zh: '默认：你所在的部门' }
        : { en: 'Default', zh: '默认' };
    case 'form':
      return { en: 'From the form', zh: '你在表单中填写' };
    case 'sum':
      return { en: 'The sum of the lines', zh: '明细合计' };
    case 'attached':
      return { en: 'Sent with your request', zh: '随请求上传' };
    case undefined:
      return undefined;
  }
}

function warnings(draft: Draft): Phrase[] {
  const places = placesOf(draft);
  const computed = places.filter((place) => isLeftToEkuaibao(draft, place)).map(({ title }) => title);
  const sum = places.map(slotAt).find((slot) => slot?.despiteSum)?.despiteSum;
  const files = quoted(draft.attachments.map(({ name }) => name));
  const hasNoHolder =
    draft.attachments.length > 0 && !places.some(({ field }) => field.kind === 'attachments');
  const all = [
    computed.length > 0 && {
      en: `Left for Ekuaibao to compute: ${computed.map(({ en }) => en).join(', ')}.`,
      zh: `由易快报自动计算：${computed.map(({ zh }) => zh).join('、')}。`,
    },
    sum && {
      en: `The lines add up to ${sum}, which is not the total.`,
      zh: `明细合计为 ${sum}，与总金额不一致。`,
    },
    unplacedNote(draft),
    hasNoHolder && {
      en: `This template takes no attachment, so ${files.en} will not be sent.`,
      zh: `此模板不能添加附件，${files.zh}不会上传。`,
    },
    draft.template.stale && {
      en: 'Ekuaibao could not be reached, so this is a stored copy of the template and may be stale.',
      zh: '暂时连不上易快报，这里用的是之前保存的模板，可能已过期。',
    },
  ];
  return all.filter((warning) => typeof warning === 'object');
}
