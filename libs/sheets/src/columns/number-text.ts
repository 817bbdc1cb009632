import { Decimal } from 'decimal.js';

export type DecimalMark = '.' | ',';

export interface WrittenNumber {
  /** With no separators or exponent, such as `-1234.50`. */
  digits: string;
  currency?: string;
  percent?: boolean;
}

const MAX_LENGTH = 60;

const PLAIN = /^-?(0|[1-9]\d*)(\.\d+)?$/;
// Leading zeros, more digits than a spreadsheet keeps, or an international phone number.
const CODE = /^(0\d+|\d{16,}|\+\d{11,})$/;
// An exponent needs a point or a sign, since 12E3 is likelier a part number.
const SCIENTIFIC = /^[-+]?(\d+[.,]\d+e[-+]?|\d+e[-+])\d{1,3}$/i;
const CURRENCY = /(?:US|HK|NT|[ACRS])?\$|[€£¥₹₩₽元]|RMB|CNY|USD|EUR|GBP|JPY|HKD|CHF/;
const SIGNED = /^(?:\((?<bracketed>.+)\)|-(?<leading>.+)|(?<trailing>.+)-|\+?(?<positive>.+))$/;
const GROUPED = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  ',': /^(\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d+))?$/,
};

export function readNumber(cell: string, mark: DecimalMark): WrittenNumber | undefined {
  if (cell.length > MAX_LENGTH || CODE.test(cell)) return undefined;
  if (mark === '.' && PLAIN.test(cell)) return { digits: cell };
  if (!/[\d０-９]/.test(cell)) return undefined;
  if (SCIENTIFIC.test(cell) && !cell.includes(otherMark(mark))) {
    const text = cell.replace(mark, '.');
    return Number.isFinite(Number(text)) ? { digits: withoutExponent(text) } : undefined;
  }
  return readDecorated(cell.normalize('NFKC').replace('−', '-'), mark);
}

function readDecorated(text: string, mark: DecimalMark): WrittenNumber | undefined {
  const currency = CURRENCY.exec(text);
  const before = text.slice(0, currency?.index);
  const after = currency ? text.slice(currency.index + currency[0].length) : '';
  if (/\d/.test(before) && /\d/.test(after)) return undefined;

  const amount = (before + after).trim();
  const bare = amount.replace(/\s*%(?=\)?$)/, '');
  const { bracketed, leading, trailing, positive } = SIGNED.exec(bare)?.groups ?? {};
  const unsigned = (bracketed ?? leading ?? trailing ?? positive ?? '').trim();
  const [, whole = '', fraction] = GROUPED[mark].exec(unsigned) ?? [];
  // USD001 is a code, while 01.50 can only be an amount.
  if (!fraction && (!whole || CODE.test(whole))) return undefined;

  const wholeDigits = whole.replace(/\D/g, '').replace(/^0+/, '') || '0';
  const digits = `${positive ? '' : '-'}${wholeDigits}${fraction ? `.${fraction}` : ''}`;
  if (bare !== amount) return { digits: withoutExponent(`${digits}e-2`), percent: true };
  return { digits, currency: currency?.[0] };
}

function withoutExponent(text: string): string {
  return /e/i.test(text) ? new Decimal(text).toFixed() : text;
}

export function otherMark(mark: DecimalMark): DecimalMark {
  return mark === '.' ? ',' : '.';
}

export function isCode(text: string): boolean {
  return CODE.test(text);
}
