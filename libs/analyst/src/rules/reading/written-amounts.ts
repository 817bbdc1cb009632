import { findNumbers, type WrittenNumber } from '@app/language';

export interface WrittenAmount extends Pick<WrittenNumber, 'value' | 'multiplier'> {
  /** Without its multiplier: 元 for 1万元. Empty when there is none. */
  unit: string;
}

export const CURRENCY = /[$¥€£]|[美欧港日]?元|块钱?|英镑|\b(?:usd|eur|gbp|rmb|cny|dollars?|euros?|yuan)\b/i;
const UNITS = /^(?:[岁件个台人天分次吨]|小时|公斤|千克|kg|units?|days?|hours?|years?(?: old)?)$/i;

/** Reads a text that is one number, with or without a unit, and nothing else. */
export function readAmount(text: string): WrittenAmount | undefined {
  const [number, other] = findNumbers(text);
  if (!number || other) return undefined;
  const [before, after] = [text.slice(0, number.offset), text.slice(number.offset + number.text.length)];
  const unit = (before + after).trim();
  const isKnown = CURRENCY.exec(unit)?.[0] === unit || (!before && UNITS.test(unit));
  return unit === '' || isKnown ? { value: number.value, multiplier: number.multiplier, unit } : undefined;
}
