import { hasRows } from '../tenant/template.js';
import type { Draft } from './draft.js';
import { fillRows } from './defaults.js';
import { headPlaces, mainAmount, type Place, placesOf, put, rowsOf, slotAt } from './places.js';
import { reopen } from './settle.js';
import { reconcileTotal } from './total.js';

/** How the API begins when the sum of the lines is required and was left out. */
const SUM_MISSING = 'Character f is neither';

/** Turns a refusal that names a field into a question, or a new confirmation. Undefined if it names none. */
export function afterRefusal(earlier: Draft, message: string): Draft | undefined {
  const draft = structuredClone(earlier);
  const named = placesNamed(draft, message);
  const reason = { en: `Ekuaibao refused it: ${message}.`, zh: `易快报未接受：${message}。` };

  if (message.includes('必填') || message.includes(SUM_MISSING)) {
    const rows = draft.template.fields.filter(
      (field) => hasRows(field) && isNamed(field, message) && rowsOf(draft, field).length === 0,
    );
    const empty = named.filter((place) => !slotAt(place)?.value);
    const keys = [...rows.map(({ name }) => name), ...empty.map(({ key }) => key)];
    if (keys.length === 0) return undefined;
    draft.demanded.push(...keys);
    draft.computed = draft.computed.filter((key) => !keys.includes(key));
    for (const place of empty)
      reopen(draft, place, { en: 'Ekuaibao requires it.', zh: '易快报要求填写此项。' });
    fillRows(draft);
    return draft;
  }

  const sent = named.filter((place) => slotAt(place)?.value);
  const [first] = sent;
  if (!first) return undefined;
  if (!message.includes('计算不正确')) {
    for (const place of sent) reopen(draft, place, reason);
    return draft;
  }
  // Our own sum was refused, so the formula is another one, and nothing is left to try.
  if (slotAt(first)?.origin === 'sum') return undefined;
  draft.computed = [...new Set([...draft.computed, ...sent.map(({ key }) => key)])];
  for (const place of sent) put(place, { origin: 'form', words: [] });
  reconcileTotal(draft);
  draft.notice = {
    en: `Ekuaibao computes ${first.field.label} itself, and did not accept the value that was given.`,
    zh: `${first.field.label}由易快报自动计算，所填的值与计算结果不符，已不再使用。`,
  };
  return draft;
}

function placesNamed(draft: Draft, message: string): Place[] {
  if (message.includes('单据金额有误') || message.includes(SUM_MISSING))
    return [mainAmount(headPlaces(draft)) ?? []].flat();
  return placesOf(draft).filter(({ field }) => field.kind !== 'rowType' && isNamed(field, message));
}

function isNamed({ name, label }: { name: string; label: string }, message: string): boolean {
  return [`'${name}'`, `'${label}'`, `[${label}]`, `【${label}】`].some((mark) => message.includes(mark));
}
