import type { Workbook } from '../../grid/grid.js';
import { checkLimit } from '../../limits.js';
import { passwordProtected, unsupportedContent } from '../../refusals.js';
import { SheetSettings } from '../sheet-settings.js';
import { forEachTag } from '../xml/scan-xml.js';
import { nameCode, type XmlScanner } from '../xml/xml-scanner.js';
import type { ZipArchive } from '../zip-archive.js';
import { readWithSheetJs } from './read-with-sheetjs.js';
import { parseParts, unpack } from './unpack.js';

const MANIFEST = 'META-INF/manifest.xml';
const CONTENT = 'content.xml';
const STYLES = 'styles.xml';

const SPREADSHEET = nameCode('spreadsheet');
const STYLE = nameCode('style');
const TABLE = nameCode('table');
const TABLE_PROPERTIES = nameCode('table-properties');
const COLUMN = nameCode('table-column');
const ROW = nameCode('table-row');
const CELL = nameCode('table-cell');
const COVERED_CELL = nameCode('covered-table-cell');

const OTHER_DOCUMENT = { en: 'an OpenDocument text or presentation', zh: ' OpenDocument 文档或演示文稿' };

export async function openOds(archive: ZipArchive): Promise<Workbook> {
  if (archive.has(MANIFEST)) await forEachTag(archive.chunks(MANIFEST), refuseEncryption);
  const parts = await unpack(archive, archive.has(STYLES) ? [CONTENT, STYLES] : [CONTENT]);
  const content = parts.get(CONTENT)!;
  const survey = new Survey();
  await forEachTag([content], (tag) => survey.visit(tag));
  if (survey.sheets.length === 0) throw unsupportedContent(OTHER_DOCUMENT);

  const mended = content.toString('latin1').replace(/<(table:table(?:-row|-cell)?)\s[^<>]*>/g, mendTag);
  // SheetJS knows the format by the name of this part.
  parts.set(CONTENT, Buffer.from(mended, 'latin1')).set(MANIFEST, Buffer.from('<manifest/>'));
  if (!parts.has(STYLES)) parts.set(STYLES, Buffer.from('<styles/>'));
  return readWithSheetJs('ods', (options) => parseParts(parts, options), survey.sheets);
}

/** Respells the tags that SheetJS would misread without a word. */
function mendTag(tag: string, name: string): string {
  let mended = tag;
  // It drops a formula that has no value, but reports a number that has none.
  if (tag.includes(' table:formula=') && !tag.includes(' office:value-type=')) {
    mended = tag.replace(' table:formula=', ' office:value-type="float"$&');
  }
  // It loses the sign of a duration, and has no day before 1900. Both are read as they are shown.
  if (/time-value="-|date-value="(0|1[0-7]|18(?!99-12-3))/.test(tag)) {
    mended = tag.replace(/office:value-type="\w+"/, 'office:value-type="string"');
  }
  // It passes over an empty tag, even one with a number in its attributes.
  const isEmptyCell = name.endsWith('cell') && !/value-type="(?!string)/.test(mended);
  return mended.endsWith('/>') && !isEmptyCell ? `${mended.slice(0, -2)}></${name}>` : mended;
}

function refuseEncryption(tag: XmlScanner): void {
  if (tag.starts('encryption-data')) throw passwordProtected();
}

/** One tag can repeat a cell a billion times, so the limits are checked before SheetJS makes the cells. */
class Survey {
  readonly sheets: SheetSettings[] = [];
  private readonly hiddenStyles = new Set<string | undefined>();
  private style: string | undefined;
  /** Each is one past the last that was seen. */
  private rows = 0;
  private columns = 0;
  private rowRepeats = 1;
  private cells = 0;

  visit(tag: XmlScanner): void {
    const { name } = tag;
    if (!tag.opens) return;
    if (name === CELL) this.addCell(tag);
    else if (name === COVERED_CELL) this.columns += repeats(tag, 'number-columns-repeated');
    else if (name === ROW) this.addRow(tag);
    else if (name === COLUMN) this.addColumn(tag);
    else if (name === STYLE) this.style = tag.attribute('name');
    else if (name === TABLE_PROPERTIES && tag.attribute('display') === 'false')
      this.hiddenStyles.add(this.style);
    else if (name === TABLE && tag.parent === SPREADSHEET) this.addSheet(tag);
  }

  private addSheet(tag: XmlScanner): void {
    this.rows = this.columns = 0;
    checkLimit(
      'sheets',
      this.sheets.push(new SheetSettings(this.hiddenStyles.has(tag.attribute('style-name')))),
    );
  }

  private addColumn(tag: XmlScanner): void {
    const first = this.columns;
    this.columns += repeats(tag, 'number-columns-repeated');
    if (isHidden(tag)) this.sheets.at(-1)?.hideColumns(first, this.columns - 1);
  }

  private addRow(tag: XmlScanner): void {
    const first = this.rows;
    this.rows += this.rowRepeats = repeats(tag, 'number-rows-repeated');
    this.columns = 0;
    if (isHidden(tag)) this.sheets.at(-1)?.hideRows(first, this.rows - 1);
  }

  private addCell(tag: XmlScanner): void {
    const count = repeats(tag, 'number-columns-repeated');
    this.columns += count;
    if (tag.closes && (tag.attribute('value-type') ?? tag.attribute('formula')) === undefined) return;
    checkLimit('rows', this.rows);
    checkLimit('columns', this.columns);
    checkLimit('loadedCells', (this.cells += count * this.rowRepeats));
  }
}

function repeats(tag: XmlScanner, attribute: string): number {
  return Math.max(1, parseInt(tag.attribute(attribute) ?? '') || 1);
}

function isHidden(tag: XmlScanner): boolean {
  return (tag.attribute('visibility') ?? 'visible') !== 'visible';
}
