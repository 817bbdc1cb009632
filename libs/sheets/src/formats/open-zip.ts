import type { Workbook } from '../grid/grid.js';
import { checkLimit } from '../limits.js';
import { damaged, unsupportedContent } from '../refusals.js';
import { contentByParts } from './other-content.js';
import type { SheetSettings } from './sheet-settings.js';
import { surveyOds } from './sheetjs/survey-ods.js';
import { readXlsx } from './xlsx/read-xlsx.js';
import { readRelationships } from './xlsx/workbook-parts.js';
import { ZipArchive } from './zip-archive.js';

const USUAL_WORKBOOK_PARTS = ['xl/workbook.xml', 'xl/workbook.bin'];

export async function openZip(bytes: Buffer): Promise<Workbook> {
  const archive = await ZipArchive.open(bytes);
  const other = contentByParts(archive.names);
  if (other) throw unsupportedContent(other);

  const stated = (await readRelationships(archive, '')).find(({ type }) => type === 'officeDocument')?.part;
  const workbook = [stated, ...USUAL_WORKBOOK_PARTS].find((part) => part && archive.has(part));
  if (workbook) return workbook.endsWith('.bin') ? load(archive, 'xlsb') : readXlsx(archive, workbook);
  if (archive.has('content.xml')) return load(archive, 'ods');
  if (stated) throw damaged();
  throw unsupportedContent({ en: 'a zip archive', zh: ' zip 压缩包' });
}

/** SheetJS checks neither sizes nor checksums, so a damaged archive could pass for one with other numbers. */
async function load(archive: ZipArchive, format: 'xlsb' | 'ods'): Promise<Workbook> {
  checkLimit('loadedMb', archive.megabytes(archive.names));
  const surveyed: SheetSettings[] = format === 'ods' ? await surveyOds(archive) : [];
  await archive.verify();
  const { readWithSheetJs } = await import('./sheetjs/read-with-sheetjs.js');
  return readWithSheetJs(archive.bytes, format, surveyed);
}
