import { readNumber, readSwitch } from '@app/language';
import type { DraftContext, SlotField } from '../draft.js';
import { dateFrom, dateRangeFrom } from './dates.js';
import { moneyFrom, sumOf } from './money.js';
import { unlessDown } from './outage.js';
import { candidatesIn, fromParsed } from './parsed.js';
import { referenceFrom, rowTypeFrom } from './references.js';
import { type Doubt, doubtful, entriesOf, type Reading, referenceTo } from './value.js';

export function takesSeveral(field: SlotField): boolean {
  return field.kind === 'attachments' || (field.kind === 'reference' && field.multiple);
}

/** Several words are several choices where the field takes them, and rivals elsewhere. */
export async function read(words: string[], field: SlotField, context: DraftContext): Promise<Reading> {
  const readings = await Promise.all(
    words.map(
      async (each) =>
        (await unlessDown(readOne(each, field, context))) ??
        doubtful(each, {
          en: `Ekuaibao could not be reached to look up “${each}”.`,
          zh: `暂时连不上易快报，无法查找“${each}”。`,
        }),
    ),
  );
  return takesSeveral(field) ? together(readings) : oneOf(words, readings);
}

/** All the entries that were resolved, and one doubt about the rest. */
export function together(readings: Reading[]): Reading {
  const entries = new Map(
    readings.flatMap(({ value }) => entriesOf(value)).map((entry) => [entry.id, entry]),
  );
  const doubts = readings.flatMap(({ doubt }) => doubt ?? []);
  const doubt: Doubt = {
    reason: {
      en: doubts.map(({ reason }) => reason.en).join(' '),
      zh: doubts.map(({ reason }) => reason.zh).join(''),
    },
    candidates: candidatesIn(doubts.map((each) => ({ doubt: each }))),
    words: doubts.flatMap(({ words }) => words),
  };
  return {
    ...(entries.size > 0 && { value: referenceTo(...entries.values()) }),
    ...(doubts.length > 0 && { doubt }),
  };
}

function oneOf(words: string[], readings: Reading[]): Reading {
  const candidates = candidatesIn(readings);
  const agree = candidates.length === 1 && readings.every(({ value }) => value);
  if (agree || readings.length <= 1) return readings[0] ?? {};
  const quoted = words.map((each) => `“${each}”`);
  // 机票1200，酒店800 may be two parts of the one amount.
  const amounts = readings.map(({ value }) => value).filter((value) => value?.kind === 'money');
  const sums = amounts.length === readings.length ? [sumOf(amounts)] : [];
  const [orSum, orSumZh] =
    sums.length > 0 ? [' The last choice is their sum.', '最后一项是它们的合计。'] : ['', ''];
  const reason = {
    en: `You said ${quoted.join(' and ')}, and this field takes one value.${orSum}`,
    zh: `你提到了${quoted.join('和')}，这里只能填一个。${orSumZh}`,
  };
  return { doubt: { reason, candidates: [...candidates, ...sums], words } };
}

async function readOne(words: string, field: SlotField, context: DraftContext): Promise<Reading> {
  switch (field.kind) {
    case 'text':
      return { value: { kind: 'text', text: words } };
    case 'number':
      return fromParsed(words, readNumber(words), { en: 'a number', zh: '数字' }, (number) => ({
        value: { kind: 'number', number },
      }));
    case 'switch':
      return fromParsed(words, readSwitch(words), { en: 'a yes or no', zh: '“是”或“否”' }, (on) => ({
        value: { kind: 'switch', on },
      }));
    case 'money':
      return moneyFrom(words, context.directory);
    case 'date':
      return dateFrom(words, context);
    case 'dateRange':
      return dateRangeFrom(words, context);
    case 'reference':
      return referenceFrom(words, field.source, context.directory);
    case 'rowType':
      return rowTypeFrom(words, field.entries);
    case 'attachments':
    case 'unsupported':
      return {};
  }
}
