import { hasRows } from '../tenant/template.js';
import type { Draft } from './draft.js';
import { headPlaces, mainAmount, type Place, placesInRow, put, rowsOf, slotAt } from './places.js';
import { sumOf } from './values/money.js';
import { shown, typed } from './values/show.js';

/** Makes the document's amount the sum of its lines, and doubts a stated total that disagrees. */
export function reconcileTotal(draft: Draft): void {
  const total = mainAmount(headPlaces(draft));
  if (!total) return;
  const lines = lineAmounts(draft);
  let stated = slotAt(total);
  if (stated?.origin === 'sum' || !(stated?.value ?? stated?.doubt)) stated = undefined;

  const [first] = lines;
  if (!first) {
    if (slotAt(total)?.origin === 'sum') delete draft.slots[total.name];
    delete stated?.despiteSum;
    return;
  }
  if (stated && lines.length === 1 && (slotAt(first)?.isTotal ?? !slotAt(first))) {
    put(first, { ...stated, isTotal: true });
    stated = undefined;
  }

  const amounts = lines.map((line) => slotAt(line)?.value).filter((value) => value?.kind === 'money');
  const sum = amounts.length === lines.length ? sumOf(amounts) : undefined;
  const said = stated?.value?.kind === 'money' ? stated.value : undefined;
  if (!stated || (sum && said?.yuan === sum.yuan)) {
    put(total, { origin: 'sum', words: [], value: sum });
    return;
  }
  const mustBeSum = draft.computed.includes(total.key);
  if (!sum || !said || (stated.despiteSum === sum.yuan && !mustBeSum)) return;
  const reason = {
    en: `You gave ${shown(said).en}, but the lines add up to ${shown(sum).en}. They can be changed in the next step.`,
    zh: `你说的是 ${shown(said).zh}，但明细合计为 ${shown(sum).zh}。明细可在下一步修改。`,
  };
  const doubt = { reason, candidates: mustBeSum ? [sum] : [sum, said], words: [typed(said)] };
  put(total, { origin: stated.origin, words: stated.words, doubt, despiteSum: sum.yuan });
}

export function lineAmounts(draft: Draft): Place[] {
  return draft.template.fields
    .filter(hasRows)
    .filter(({ kind }) => kind === 'lines')
    .flatMap((field) => rowsOf(draft, field).map((row, index) => placesInRow(draft, field, row, index)))
    .flatMap((places) => mainAmount(places) ?? []);
}
