import * as XLSX from 'xlsx';
import type { Workbook } from '../../grid/grid.js';
import { damaged, passwordProtected, unsupportedContent } from '../../refusals.js';
import { contentByParts } from '../other-content.js';
import { readWithSheetJs } from './read-with-sheetjs.js';

interface Stream {
  name: string;
  size: number;
  content?: ArrayLike<number>;
}

const compoundFiles = XLSX.CFB as { parse(bytes: Buffer): { FileIndex: Stream[] } };

/** The container of .xls, and also of .doc, .ppt and any .xlsx with a password. */
export function openCompoundFile(bytes: Buffer): Workbook {
  const streams = compoundFiles.parse(bytes).FileIndex;
  const names = streams.map(({ name }) => name);
  if (names.includes('EncryptedPackage')) throw passwordProtected();

  const workbook = streams.find(({ name }) => /^(work)?book$/i.test(name));
  if (!workbook) {
    const other = contentByParts(names);
    throw other ? unsupportedContent(other) : damaged();
  }
  if ((workbook.content?.length ?? 0) < workbook.size) throw damaged();
  return readWithSheetJs(bytes, 'xls');
}
