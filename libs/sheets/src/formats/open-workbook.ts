import { AppError } from '@app/core';
import type { Workbook } from '../grid/grid.js';
import type { Encoding } from '../reading.contract.js';
import { damaged, noBytes, unsupportedContent } from '../refusals.js';
import { openText } from './open-text.js';
import { contentBySignature } from './other-content.js';

/** Web applications may send a byte order mark or an empty line before the file. */
const ZIP = /^((?:efbbbf|0d|0a|20|09)*)504b(?:0304|0506)/;
const COMPOUND_FILE = /^d0cf11e0/;
/** The first record of Excel 2 to 8, for an .xls that has no container. */
const BARE_XLS = /^090[0248](0[468]|10)00/;

/** Exports are often misnamed, so a file's content says how it is read. Each reader is loaded on demand. */
export async function openWorkbook(bytes: Buffer, fileName: string, encoding?: Encoding): Promise<Workbook> {
  if (bytes.length === 0) throw noBytes();
  const other = contentBySignature(bytes);
  if (other) throw unsupportedContent(other);

  try {
    return await openByContent(bytes, fileName, encoding);
  } catch (error) {
    // Neither the libraries for zip and .xls nor `Buffer` have an error of their own for bytes that make no sense.
    throw error instanceof AppError ? error : damaged(error);
  }
}

async function openByContent(bytes: Buffer, fileName: string, encoding?: Encoding): Promise<Workbook> {
  const head = bytes.toString('hex', 0, 32);
  const beforeZip = ZIP.exec(head)?.[1];
  if (beforeZip !== undefined) {
    const { openZip } = await import('./open-zip.js');
    return openZip(bytes.subarray(beforeZip.length / 2));
  }
  if (COMPOUND_FILE.test(head) || BARE_XLS.test(head)) {
    const { openCompoundFile, openXls } = await import('./sheetjs/open-xls.js');
    return (COMPOUND_FILE.test(head) ? openCompoundFile : openXls)(bytes, encoding);
  }
  return openText(bytes, fileName, encoding);
}
