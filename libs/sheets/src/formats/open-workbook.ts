import { parse } from 'node:path';
import type { Workbook } from '../grid.js';
import { noBytes, unsupportedContent, unsupportedEnding } from '../refusals.js';
import { readDelimited } from './delimited.js';
import { checkXlsxArchive } from './xlsx-archive.js';

const ENDINGS = ['.xlsx', '.xls', '.csv'];

const ZIP = 'PK\x03\x04';
const COMPOUND_FILE = '\xD0\xCF\x11\xE0';
const IMAGE = { en: 'an image', zh: '图片' };
const ARCHIVE = { en: 'a compressed archive', zh: '压缩包' };
const OTHER_KINDS = [
  { start: '%PDF-', what: { en: 'a PDF document', zh: ' PDF 文档' } },
  { start: '{\\rtf', what: { en: 'a Word document', zh: ' Word 文档' } },
  ...['\x89PNG', '\xFF\xD8\xFF', 'GIF87a', 'GIF89a'].map((start) => ({ start, what: IMAGE })),
  ...['\x1F\x8B', 'Rar!\x1A', '7z\xBC\xAF'].map((start) => ({ start, what: ARCHIVE })),
];

/** The ending only admits a file. Exports are often misnamed, so its content says how it is read. */
export async function openWorkbook(bytes: Buffer, fileName: string): Promise<Workbook> {
  const { name, ext } = parse(fileName);
  if (!ENDINGS.includes(ext.toLowerCase())) throw unsupportedEnding(ext);
  if (bytes.length === 0) throw noBytes();

  const head = bytes.toString('latin1', 0, 8);
  const other = OTHER_KINDS.find(({ start }) => head.startsWith(start));
  if (other) throw unsupportedContent(other.what);
  if (!head.startsWith(ZIP) && !head.startsWith(COMPOUND_FILE)) return openText(bytes, name, ext);

  const format = head.startsWith(ZIP) ? 'xlsx' : 'xls';
  if (format === 'xlsx') await checkXlsxArchive(bytes);
  // SheetJS is slow to load, and text files have no need of it.
  const { readExcel } = await import('./excel.js');
  return readExcel(bytes, format);
}

function openText(bytes: Buffer, name: string, ending: string): Workbook {
  const workbook = readDelimited(bytes, name);
  const hasColumns = workbook.grids.some(({ rows }) => rows.some((cells) => cells && cells.length > 1));
  if (hasColumns || ending.toLowerCase() === '.csv') return workbook;
  throw unsupportedContent({ en: 'plain text with no columns', zh: '没有分列的纯文本' });
}
