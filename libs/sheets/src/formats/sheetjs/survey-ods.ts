import { checkLimit } from '../../limits.js';
import { passwordProtected, unsupportedContent } from '../../refusals.js';
import { SheetSettings } from '../sheet-settings.js';
import { forEachTag } from '../xml/scan-xml.js';
import { nameCode, type XmlScanner } from '../xml/xml-scanner.js';
import type { ZipArchive } from '../zip-archive.js';

const MANIFEST = 'META-INF/manifest.xml';
const SPREADSHEET = nameCode('spreadsheet');
const STYLE = nameCode('style');
const TABLE = nameCode('table');
const TABLE_PROPERTIES = nameCode('table-properties');
const COLUMN = nameCode('table-column');
const ROW = nameCode('table-row');
const CELL = nameCode('table-cell');
const COVERED_CELL = nameCode('covered-table-cell');

/**
 * Looks through an .ods before SheetJS does. One tag can repeat a cell a billion times, so the limits are
 * checked here. It also finds what is hidden, which SheetJS does not report.
 */
export async function surveyOds(archive: ZipArchive): Promise<SheetSettings[]> {
  if (archive.has(MANIFEST)) await forEachTag(archive.chunks(MANIFEST), refuseEncryption);
  const survey = new Survey();
  await forEachTag(archive.chunks('content.xml'), (tag) => survey.visit(tag));
  if (survey.sheets.length > 0) return survey.sheets;
  throw unsupportedContent({
    en: 'an OpenDocument text or presentation',
    zh: ' OpenDocument 文档或演示文稿',
  });
}

function refuseEncryption(tag: XmlScanner): void {
  if (tag.starts('encryption-data')) throw passwordProtected();
}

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
    if (name === CELL || name === COVERED_CELL) this.addCell(tag);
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
    if (isHidden(tag)) this.sheets.at(-1)?.hiddenColumns.push([first, this.columns - 1]);
  }

  private addRow(tag: XmlScanner): void {
    const first = this.rows;
    this.rows += this.rowRepeats = repeats(tag, 'number-rows-repeated');
    this.columns = 0;
    if (isHidden(tag)) this.sheets.at(-1)?.hiddenRows.push([first, this.rows - 1]);
  }

  private addCell(tag: XmlScanner): void {
    const count = repeats(tag, 'number-columns-repeated');
    this.columns += count;
    if (tag.closes && tag.attribute('value-type') === undefined) return;
    checkLimit('rows', this.rows);
    checkLimit('columns', this.columns);
    checkLimit('cells', (this.cells += count * this.rowRepeats));
  }
}

function repeats(tag: XmlScanner, attribute: string): number {
  return Math.max(1, parseInt(tag.attribute(attribute) ?? '') || 1);
}

function isHidden(tag: XmlScanner): boolean {
  return (tag.attribute('visibility') ?? 'visible') !== 'visible';
}
