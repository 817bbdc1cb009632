import { AppError, type Phrase } from '@app/core';

const tooLarge = (text: Phrase): AppError => new AppError('bad_input', 'RESULT_TOO_LARGE', text);
const written = (count: number): string => count.toLocaleString('en');

export const tooLargeForSheet = (rows: number, columns: number): AppError =>
  tooLarge({
    en: `The result has ${written(rows)} rows and ${written(columns)} columns. An .xlsx sheet holds 1,048,575 rows below its header, and 16,384 columns. Download it as CSV.`,
    zh: `结果有 ${written(rows)} 行、${written(columns)} 列，而 .xlsx 工作表除表头外最多容纳 1,048,575 行、16,384 列。请下载 CSV。`,
  });

export const cellTooLong = (address: string, most: number): AppError =>
  tooLarge({
    en: `Cell ${address} is longer than the ${written(most)} characters that an .xlsx cell holds. Download the result as CSV.`,
    zh: `单元格 ${address} 超过了 .xlsx 单元格 ${written(most)} 个字符的上限。请下载 CSV。`,
  });

export const tooLargeToDownload = (cells: number, gigabytes: number): AppError =>
  tooLarge({
    en: `A download holds at most ${written(cells)} cells and ${gigabytes} GB before compression. Ask for fewer rows or columns.`,
    zh: `单次下载最多 ${written(cells)} 个单元格，压缩前不超过 ${gigabytes} GB。请减少行数或列数。`,
  });

export const incomplete = (rows: number, expected: number): AppError =>
  new AppError('wrong_state', 'RESULT_INCOMPLETE', {
    en: `Run again, the query gave ${written(rows)} rows instead of ${written(expected)}. It fails on a later row, or picks its rows by chance.`,
    zh: `重新执行查询得到 ${written(rows)} 行，而不是 ${written(expected)} 行：查询在后面的行上出错，或带有随机性。`,
  });
