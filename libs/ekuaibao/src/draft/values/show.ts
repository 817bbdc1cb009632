import type { Language, Phrase } from '@app/core';
import { DateTime } from 'luxon';
import { YUAN } from '../../tenant/rates.js';
import type { Money, Value } from './value.js';

/** As it stands in a box of a form, in words that read back as the same value. */
export function typed(value: Value): string {
  switch (value.kind) {
    case 'text':
      return value.text;
    case 'number':
      return value.number;
    case 'switch':
      return String(value.on);
    case 'money':
      return value.foreign ? `${value.foreign.amount} ${value.foreign.currency.code}` : value.yuan;
    case 'date':
      return value.day;
    case 'dateRange':
      return `${value.start} ~ ${value.end}`;
    case 'reference':
      return value.entries.map(({ label }) => label).join('、');
  }
}

/** As a person checks it: a date with its weekday, and a foreign amount with its rate. */
export function shown(value: Value): Phrase {
  return { en: shownIn(value, 'en'), zh: shownIn(value, 'zh') };
}

function shownIn(value: Value, language: Language): string {
  switch (value.kind) {
    case 'switch':
      return (value.on ? { en: 'Yes', zh: '是' } : { en: 'No', zh: '否' })[language];
    case 'money':
      return shownMoney(value)[language];
    case 'date':
      return shownDay(value.day, language);
    case 'dateRange':
      return [...new Set([value.start, value.end])].map((day) => shownDay(day, language)).join(' ~ ');
    default:
      return typed(value);
  }
}

function shownMoney({ yuan, foreign }: Money): Phrase {
  const standard = YUAN.symbol + grouped(yuan);
  if (!foreign) return { en: standard, zh: standard };
  const { code, rate } = foreign.currency;
  const sum = `${grouped(foreign.amount)} ${code} = ${standard}`;
  return { en: `${sum} at the rate of ${rate}`, zh: `${sum}（汇率 ${rate}）` };
}

export function grouped(decimal: string): string {
  return decimal.replace(/\d+/, (whole) => BigInt(whole).toLocaleString('en'));
}

function shownDay(day: string, language: Language): string {
  const weekday = DateTime.fromISO(day, { locale: language }).toFormat('ccc');
  return { en: `${day} (${weekday})`, zh: `${day}（${weekday}）` }[language];
}
