import { isAscii } from 'node:buffer';
import * as XLSX from 'xlsx';
import type { Workbook } from '../../grid/grid.js';
import type { Encoding } from '../../reading.contract.js';
import { damaged, passwordProtected, unsupportedContent } from '../../refusals.js';
import { contentByParts } from '../other-content.js';
import { toUtf8 } from '../text/encoding.js';
import { compoundStreams } from './compound-file.js';
import { readWithSheetJs } from './read-with-sheetjs.js';
import { checkRecords } from './xls-records.js';

const CODE_PAGES: Partial<Record<Encoding, number>> = {
  'utf-8': 65001,
  gb18030: 936,
  big5: 950,
  shift_jis: 932,
  'windows-1252': 1252,
};
const WESTERN = 1252;

/** The container of .xls is also that of .doc, .ppt and any .xlsx with a password. */
export function openCompoundFile(bytes: Buffer, chosen?: Encoding): Workbook {
  const streams = compoundStreams(bytes);
  if (streams.has('encryptedpackage')) throw passwordProtected();
  const readRecords = streams.get('workbook') ?? streams.get('book');
  if (readRecords) return openXls(readRecords(), chosen);
  const other = contentByParts([...streams.keys()]);
  throw other ? unsupportedContent(other) : damaged();
}

/**
 * Before Excel 97, text was saved in a code page. Business systems still write those versions, and name no
 * code page, or the Western one whatever their text. Then it is guessed, as for a text file.
 */
export function openXls(bytes: Buffer, chosen?: Encoding): Workbook {
  const records = Buffer.from(bytes);
  const { codePage: record, labels } = checkRecords(records);
  const stated = record?.readUInt16LE();
  const isSettled = isAscii(labels) || (!chosen && (stated ?? WESTERN) !== WESTERN);
  if (isSettled) return readWithSheetJs('xls', (options) => XLSX.read(records, options));

  const { encoding, notes } = toUtf8(labels, chosen);
  const codepage = CODE_PAGES[encoding] ?? WESTERN;
  record?.writeUInt16LE(codepage);
  const workbook = readWithSheetJs('xls', (options) => XLSX.read(records, { ...options, codepage }));
  return { ...workbook, encoding, notes: [...(codepage === stated ? [] : notes), ...workbook.notes] };
}
