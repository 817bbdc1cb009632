import type { Rates } from '../api/rows.js';
import type { Currency } from './directory.js';

export const YUAN: Currency = {
  code: 'CNY',
  numericCode: '156',
  symbol: '¥',
  unit: '元',
  scale: 2,
  rate: '1',
};

/** The rate into yuan that holds at `now`. Of two, the one that began later. */
export function currencyAt(tables: Rates[], code: string, now: number): Currency | undefined {
  const [row] = tables
    .filter(({ orgCode }) => orgCode === YUAN.code)
    .flatMap(({ currInfos }) => currInfos)
    .filter(({ strCode, active, rate }) => strCode === code && active && Number(rate) > 0)
    .filter(({ startTime, endTime }) => startTime <= now && (endTime === 0 || now < endTime))
    .sort((a, b) => b.startTime - a.startTime);
  if (!row) return undefined;
  return {
    code,
    numericCode: row.numCode,
    symbol: row.symbol,
    unit: row.unit,
    scale: row.scale ?? 2,
    rate: row.rate,
  };
}
