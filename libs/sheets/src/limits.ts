import { overLimit } from './refusals.js';

const LIMITS = {
  unpackedMb: { most: 2_000, what: { en: 'MB when unpacked', zh: '解压后的大小（MB）' } },
  // SheetJS holds a whole file in memory, several times over.
  loadedMb: {
    most: 500,
    what: {
      en: 'MB when unpacked (.xlsx allows more)',
      zh: '解压后的大小（MB，另存为 .xlsx 可读取更大的文件）',
    },
  },
  loadedCells: {
    most: 10_000_000,
    what: { en: 'cells (.xlsx allows more)', zh: '单元格数量（另存为 .xlsx 可读取更多）' },
  },
  sheets: { most: 2_000, what: { en: 'sheets', zh: '工作表数量' } },
  tables: { most: 2_000, what: { en: 'tables in one sheet', zh: '单个工作表中的表格数量' } },
  columns: { most: 16_384, what: { en: 'columns in one sheet', zh: '单个工作表的列数' } },
  rows: { most: 10_000_000, what: { en: 'rows', zh: '行数' } },
  merges: { most: 5_000_000, what: { en: 'merged areas in one sheet', zh: '单个工作表的合并区域数量' } },
  cells: { most: 50_000_000, what: { en: 'cells', zh: '单元格数量' } },
};

export function checkLimit(name: keyof typeof LIMITS, count: number): void {
  const { most, what } = LIMITS[name];
  if (count > most) throw overLimit(most, what);
}
