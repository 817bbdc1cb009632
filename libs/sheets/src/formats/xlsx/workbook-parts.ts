import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { parseArea } from '../../grid/area.js';
import type { Book, DefinedTable } from '../../grid/grid.js';
import { checkLimit } from '../../limits.js';
import { builtInFormat, type NumberFormat, parseNumberFormat } from '../number-format.js';
import { forEachTag, scanXml } from '../xml/scan-xml.js';
import { nameCode, type XmlScanner } from '../xml/xml-scanner.js';
import { XmlText } from '../xml/xml-text.js';
import type { ZipArchive } from '../zip-archive.js';

export interface Relationship {
  id: string | undefined;
  /** The last word of its address, which strict and transitional OOXML have in common. */
  type: string;
  part: string;
}

export interface WorkbookPart {
  sheets: { name: string; id: string | undefined; isHidden: boolean }[];
  date1904: boolean;
  /** Set by libraries that write formulas and leave the computing to Excel. */
  awaitsCalculation: boolean;
}

const STRING_ITEM = nameCode('si');
const TEXT = nameCode('t');
const PHONETIC_RUN = nameCode('rPh');
const SHEETS = nameCode('sheets');
const NUMBER_FORMATS = nameCode('numFmts');
const CELL_STYLES = nameCode('cellXfs');

/** The parts that `source` points to. An empty `source` is the package itself. */
export async function readRelationships(archive: ZipArchive, source: string): Promise<Relationship[]> {
  const { dir, base } = posix.parse(source);
  const list = posix.join(dir, '_rels', `${base}.rels`);
  const relationships: Relationship[] = [];
  if (!archive.has(list)) return relationships;

  await forEachTag(archive.chunks(list), (tag) => {
    if (!tag.starts('Relationship')) return;
    const target = (tag.attribute('Target') ?? '').replaceAll('\\', '/');
    const type = posix.basename(tag.attribute('Type') ?? '');
    const part = posix.resolve('/', dir, target);
    relationships.push({ id: tag.attribute('Id'), type, part: archive.has(part) ? part : unescape(part) });
  });
  return relationships;
}

export async function readWorkbookPart(chunks: AsyncIterable<Buffer>): Promise<WorkbookPart> {
  const workbook: WorkbookPart = { sheets: [], date1904: false, awaitsCalculation: false };
  await forEachTag(chunks, (tag) => {
    if (tag.starts('workbookPr')) workbook.date1904 ||= tag.flag('date1904');
    if (tag.starts('calcPr')) workbook.awaitsCalculation = tag.flag('fullCalcOnLoad');
    if (tag.parent !== SHEETS || !tag.opens) return;
    const name = tag.attribute('name') || `Sheet${workbook.sheets.length + 1}`;
    const isHidden = /hidden/i.test(tag.attribute('state') ?? '');
    checkLimit('sheets', workbook.sheets.push({ name, id: tag.attribute('id'), isHidden }));
  });
  return workbook;
}

/** The number format of each cell style. */
export async function readStyles(chunks: AsyncIterable<Buffer>): Promise<NumberFormat[]> {
  const formats = new Map<number, NumberFormat>();
  const ids: number[] = [];
  await forEachTag(chunks, (tag) => {
    if (!tag.opens || (tag.parent !== CELL_STYLES && tag.parent !== NUMBER_FORMATS)) return;
    const id = Number(tag.attribute('numFmtId') ?? 0);
    const code = tag.attribute('formatCode');
    if (tag.parent === CELL_STYLES) ids.push(id);
    else if (code) formats.set(id, parseNumberFormat(code));
  });
  for (const id of ids) if (!formats.has(id)) formats.set(id, builtInFormat(id));
  return ids.map((id) => formats.get(id)!);
}

/** For each shared string, its id in the book's pool or `NO_TEXT`. */
export async function readSharedStrings(chunks: AsyncIterable<Buffer>, book: Book): Promise<number[]> {
  const ids: number[] = [];
  const text = new XmlText();
  await scanXml(chunks, (xml) => {
    while (xml.next()) {
      if (endsRun(xml)) text.append(xml.bytes, xml.textStart, xml.textEnd);
      if (xml.name !== STRING_ITEM || !xml.closes) continue;
      checkLimit('cells', ids.push(text.addTo(book)));
      text.clear();
    }
  });
  return ids;
}

/** Whether the text before this tag is part of a cell's text, which a phonetic guide is not. */
export function endsRun(xml: XmlScanner): boolean {
  return xml.name === TEXT && !xml.opens && !xml.isInside(PHONETIC_RUN);
}

export async function readDefinedTable(chunks: AsyncIterable<Buffer>): Promise<DefinedTable | undefined> {
  let table: DefinedTable | undefined;
  await forEachTag(chunks, (tag) => {
    const area = tag.starts('table') && parseArea(tag.attribute('ref') ?? '');
    if (!area) return;
    const headerRows = tag.attribute('headerRowCount') === '0' ? 0 : 1;
    table = { area, headerRows, totalRows: Number(tag.attribute('totalsRowCount')) > 0 ? 1 : 0 };
  });
  return table;
}
