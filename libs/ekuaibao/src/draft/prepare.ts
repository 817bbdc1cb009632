import { clip } from '@app/core';
import type { Mapping, Said, SaidRow } from '../mapping/mapping.js';
import { hasRows, type RowsField, type Template } from '../tenant/template.js';
import type { Attachment, Draft, DraftContext, Row, Slot } from './draft.js';
import { headPlaces, type Place, placesInRow, put, rowsOf, slotAt, typeField, typeOf } from './places.js';
import { doubtStaleProducts } from './products.js';
import { settle } from './settle.js';
import { amendedRange } from './values/dates.js';
import { read } from './values/read.js';
import { entriesOf } from './values/value.js';

export interface DraftRequest {
  template: Template;
  mapping: Mapping;
  attachments?: Attachment[];
  /** `Draft.computed` of an earlier draft from this template. */
  computed?: string[];
}

export async function prepareDraft(request: DraftRequest, context: DraftContext): Promise<Draft> {
  const { template, mapping, attachments = [], computed = [] } = request;
  const { timeZone } = context;
  const draft: Draft = {
    template,
    timeZone,
    attachments,
    computed,
    demanded: [],
    slots: {},
    rows: {},
    choices: {},
    unplaced: [],
  };
  await lay(draft, mapping, context);
  return settle(draft, context);
}

/** Lays a further sentence over a draft. What it does not speak of stays. */
export async function mergeMapping(
  earlier: Draft,
  { sentence, mapping }: { sentence: string; mapping: Mapping },
  context: DraftContext,
): Promise<Draft> {
  const draft = structuredClone(earlier);
  const fields = Object.entries(mapping.fields).filter(([, { origin }]) => origin !== 'composed');
  if (fields.length === 0 && Object.values(mapping.rows).flat().length === 0) {
    const quoted = clip(sentence, 200);
    draft.notice = {
      en: `Nothing was changed by “${quoted}”. Name the field, or change its value in the form.`,
      zh: `没能按“${quoted}”做出修改。请写明字段名称，或直接在表单中修改。`,
    };
  }
  await lay(draft, { ...mapping, fields: Object.fromEntries(fields) }, context);
  for (const [name, slot] of Object.entries(draft.slots)) keepTitleTrue(draft, earlier.slots[name], slot);
  doubtStaleProducts(draft, earlier);
  return settle(draft, context);
}

/** When 合肥 becomes 南京, so does the title that was composed from it. */
export function keepTitleTrue(draft: Draft, before: Slot | undefined, after: Slot): void {
  const title = Object.values(draft.slots).find(({ origin }) => origin === 'composed')?.value;
  const [was, is] = [onlyName(before), onlyName(after)];
  if (title?.kind === 'text' && was && is) title.text = title.text.replace(was, () => is);
}

/** The name of the one entry in a slot, as briefly as the user put it. */
function onlyName(slot: Slot | undefined): string | undefined {
  const [entry, ...others] = entriesOf(slot?.value);
  if (!entry || others.length > 0) return undefined;
  const names = [entry.name, ...entry.otherNames];
  return slot?.words.find((words) => names.some((name) => name.includes(words))) ?? entry.name;
}

async function lay(draft: Draft, mapping: Mapping, context: DraftContext): Promise<void> {
  const { notice } = mapping;
  if (notice) {
    const earlier = draft.notice;
    draft.notice = earlier ? { en: `${earlier.en} ${notice.en}`, zh: earlier.zh + notice.zh } : notice;
  }
  draft.unplaced.push(...mapping.unplaced);
  const rowFields = draft.template.fields.filter(hasRows);
  const unplaced = await Promise.all([
    layFields(headPlaces(draft), mapping.fields, context),
    ...rowFields.map((field) => layRows(draft, field, mapping.rows[field.name] ?? [], context)),
  ]);
  draft.unplaced.push(...unplaced.flat());
}

/** Returns the words for which there is no place. */
async function layFields(
  places: Place[],
  fields: Record<string, Said>,
  context: DraftContext,
): Promise<string[]> {
  const unplaced = await Promise.all(
    Object.entries(fields).map(async ([name, { keepsAllBut, clears, ...said }]) => {
      const own = said.words.map((each) => each.trim()).filter(Boolean);
      const place = places.find(({ field }) => field.name === name);
      if (!place) return own;
      const before = slotAt(place);
      const words = keepsAllBut ? [...(await keptChoices(place, keepsAllBut, context)), ...own] : own;
      const reading =
        before?.value?.kind === 'dateRange' && words.length === 1
          ? await amendedRange(before.value, words[0]!, context)
          : await read(words, place.field, context);
      if (!(reading.value ?? reading.doubt ?? keepsAllBut ?? clears)) return words;
      put(place, { ...said, words, ...reading, corrected: keepsAllBut ? undefined : before?.alias });
      return [];
    }),
  );
  return unplaced.flat();
}

async function keptChoices(place: Place, without: string[], context: DraftContext): Promise<string[]> {
  const { value, doubt } = await read(without, place.field, context);
  const gone = [value, ...(doubt?.candidates ?? [])].flatMap((each) => entriesOf(each));
  const slot = slotAt(place);
  return entriesOf(slot?.origin === 'default' ? undefined : slot?.value)
    .filter(({ id }) => !gone.some((entry) => entry.id === id))
    .map(({ label }) => label);
}

async function layRows(
  draft: Draft,
  field: RowsField,
  said: SaidRow[],
  context: DraftContext,
): Promise<string[]> {
  const rows = rowsOf(draft, field);
  const untouched = new Set(rows);
  const types = await Promise.all(
    said.map(({ type }) => read(type ? [type] : [], typeField(field), context)),
  );
  const laid = said.map(async ({ type, change, formerType, fields }, index) => {
    const fresh: Row = type ? { type: { origin: 'words', words: [type], ...types[index] } } : {};
    const isRetyped = change === 'retype' && (formerType !== undefined || rows.length === 1);
    const sought = isRetyped ? formerType : type && (typeOf(field, fresh)?.name ?? type);
    const row = (change === 'add' ? undefined : rowMeant(field, [...untouched], sought)) ?? fresh;
    if (isRetyped) Object.assign(row, fresh);
    if (change === 'remove') {
      if (!untouched.delete(row)) return [type ?? field.label];
      rows.splice(rows.indexOf(row), 1);
      return [];
    }
    if (!untouched.delete(row)) rows.push(row);
    return layFields(placesInRow(draft, field, row, index), fields, context);
  });
  draft.rows[field.name] = rows;
  return (await Promise.all(laid)).flat();
}

/** A further sentence speaks of an earlier row only if just one has its type. Otherwise it adds a row. */
function rowMeant(field: RowsField, earlier: Row[], type: string | undefined): Row | undefined {
  const alike = earlier.filter((row) => !type || typeOf(field, row)?.name === type);
  return alike.length === 1 ? alike[0] : undefined;
}
