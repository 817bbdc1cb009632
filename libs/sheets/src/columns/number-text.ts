import { readCompound } from './compound-number.js';

export type DecimalMark = '.' | ',';

export interface WrittenNumber {
  /** With no separators or exponent, such as `-1234.50`. A percent sign or 万 is already worked in. */
  digits: string;
  /** A currency or a measure that stands beside the number. */
  unit?: string;
  /** The power of ten that a sign or word stood for: -2 for %, 4 for 万. */
  power?: number;
  /** From CR or DR after the amount. A debit's digits are negative. */
  side?: 'credit' | 'debit';
}

const MAX_LENGTH = 60;

const PLAIN = /^-?(0|[1-9]\d*)(\.\d+)?$/;
// Leading zeros, more digits than a spreadsheet keeps, or an international phone number.
const CODE = /^(0\d+|\d{16,}|\+\d{11,})$/;
// An exponent needs a point or a sign, since 12E3 is likelier a part number.
const SCIENTIFIC = /^(?<mantissa>[-+]?\d+(?:[.,]\d+|(?=e[-+])))e(?<exponent>[-+]?\d{1,3})$/i;
const CURRENCY =
  /(?:US|HK|NT|[ACRS])?\$|[€£¥₹₩₽円]|(?<=\d )(?:kr\.?|zł|Kč)$|[美欧港日]?元|人民币|RMB|CNY|USD|EUR|GBP|JPY|HKD|CHF/;
const MEASURE =
  /(?<=[\d万亿] ?)(?:[kK]g|KG|g|km|cm|mm|ml|kWh|pcs|m2|[件个台人吨天次箱岁米]|公斤|千克|公里|小时|分钟|平方米)$/;
const POWERS = {
  '‰': -3,
  '%': -2,
  k: 3,
  K: 3,
  千: 3,
  万: 4,
  萬: 4,
  M: 6,
  百万: 6,
  千万: 7,
  亿: 8,
  億: 8,
  bn: 9,
  万亿: 12,
};
const POWER = new RegExp(`\\s*(${Object.keys(POWERS).join('|')})(?=\\)?$)`);
const SIGNED = /^(?:\((?<bracketed>.+)\)|[-△▲](?<leading>.+)|(?<trailing>.+)-|\+?(?<positive>.+))$/;
// With no space it takes cents, since 12CR is likelier a part number.
const SIDE = /(?:(?<=\d[.,]\d\d)| )([CD])R\.?$/i;
const COMPOUND = /^(-?)(\d+[亿億万萬千百]+零?\d.*)/;
const GROUPED = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  ',': /^(\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d+))?$/,
};

export function readNumber(text: string, mark: DecimalMark): WrittenNumber | undefined {
  if (text.length > MAX_LENGTH || CODE.test(text)) return undefined;
  if (mark === '.' && PLAIN.test(text)) return { digits: text };
  if (!/[\d０-９]/.test(text)) return undefined;

  const { mantissa, exponent } = SCIENTIFIC.exec(text)?.groups ?? {};
  if (mantissa === undefined) return readSided(text.normalize('NFKC').replace(/[−–]/, '-'), mark);
  if (mantissa.includes(otherMark(mark))) return undefined;
  const digits = shiftPoint(mantissa.replace('+', '').replace(mark, '.'), Number(exponent));
  return Number.isFinite(Number(digits)) ? { digits } : undefined;
}

function readSided(text: string, mark: DecimalMark): WrittenNumber | undefined {
  const side = SIDE.exec(text);
  const number = readDecorated(text.slice(0, side?.index), mark);
  if (!side || !number) return number;
  if (number.digits.startsWith('-')) return undefined;
  return /c/i.test(side[1]!)
    ? { ...number, side: 'credit' }
    : { ...number, digits: `-${number.digits}`, side: 'debit' };
}

function readDecorated(text: string, mark: DecimalMark): WrittenNumber | undefined {
  const unit = CURRENCY.exec(text) ?? MEASURE.exec(text);
  const before = text.slice(0, unit?.index);
  const after = unit ? text.slice(unit.index + unit[0].length) : '';
  if (/\d/.test(before) && /\d/.test(after)) return undefined;

  const amount = (before + after).trim();
  const [, sign, compound] = COMPOUND.exec(amount) ?? [];
  const value = compound && readCompound(compound);
  if (value) return { digits: `${sign}${value}`, unit: unit?.[0], power: POWERS.万 };

  const power = POWERS[POWER.exec(amount)?.[1] as keyof typeof POWERS] as number | undefined;
  const { bracketed, leading, trailing, positive } = SIGNED.exec(amount.replace(POWER, ''))?.groups ?? {};
  const unsigned = (bracketed?.replace(/^-/, '') ?? leading ?? trailing ?? positive ?? '').trim();
  const [, whole = '', fraction] = GROUPED[mark].exec(unsigned) ?? [];
  // USD001 is a code, while 01.50 can only be an amount.
  if (!fraction && (!whole || CODE.test(whole))) return undefined;

  const digits = `${positive ? '' : '-'}${whole.replace(/\D/g, '')}.${fraction ?? ''}`;
  return { digits: shiftPoint(digits, power ?? 0), unit: unit?.[0], power };
}

/** Multiplies by a power of ten in the text itself, so that no digit is lost to a float. */
export function shiftPoint(digits: string, places: number): string {
  const [whole = '', fraction = ''] = digits.replace('-', '').split('.');
  const point = whole.length + places;
  const padded = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
  const split = Math.max(0, point);
  const decimals = padded.slice(split);
  return `${digits.startsWith('-') ? '-' : ''}${padded.slice(0, split).replace(/^0+/, '') || '0'}${decimals && `.${decimals}`}`;
}

/** A float's shortest digits, with no exponent. */
export function digitsOf(value: number): string {
  const [mantissa = '', exponent] = String(value).split('e');
  return exponent ? shiftPoint(mantissa, Number(exponent)) : mantissa;
}

export function otherMark(mark: DecimalMark): DecimalMark {
  return mark === '.' ? ',' : '.';
}

export function isCode(text: string): boolean {
  return CODE.test(text);
}

/** What Excel leaves of a long id when it saves a CSV: `3.10101E+17`. */
export function isRoundedCode(text: string): boolean {
  return /^\d([.,]\d{1,5})?E\+[12]\d$/.test(text);
}
