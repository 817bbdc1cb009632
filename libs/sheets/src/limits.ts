import { overLimit } from './refusals.js';

const LIMITS = {
  unpackedMb: { most: 500, what: { en: 'MB when unpacked', zh: '解压后的大小（MB）' } },
  sheets: { most: 500, what: { en: 'sheets', zh: '工作表数量' } },
  columns: { most: 2_000, what: { en: 'columns in one sheet', zh: '单个工作表的列数' } },
  rows: { most: 5_000_000, what: { en: 'rows', zh: '行数' } },
  cells: { most: 30_000_000, what: { en: 'cells', zh: '单元格数量' } },
};

export function checkLimit(name: keyof typeof LIMITS, count: number): void {
  const { most, what } = LIMITS[name];
  if (count > most) throw overLimit(most, what);
}
