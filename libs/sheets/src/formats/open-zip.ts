import type { Workbook } from '../grid/grid.js';
import { damaged, unsupportedContent } from '../refusals.js';
import { contentByParts } from './other-content.js';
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
  if (workbook?.endsWith('.bin')) return (await import('./sheetjs/open-xlsb.js')).openXlsb(archive);
  if (workbook) return readXlsx(archive, workbook);
  if (archive.has('content.xml')) return (await import('./sheetjs/open-ods.js')).openOds(archive);
  if (stated) throw damaged();
  throw unsupportedContent({ en: 'a zip archive', zh: ' zip 压缩包' });
}
