import type { Batches, FileCell } from './cells.js';
import { cellTooLong } from './export-errors.js';
import type { Content } from './zip.js';

const MAX_CELL_LENGTH = 32_767;
const DAY_MS = 86_400_000;
const DAYS_BEFORE_1970 = 25_569;
// Excel counts a 29 February 1900, so earlier dates would be a day off.
const FIRST_TRUE_DAY = 61;

const HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const FORMATS = {
  float: 'General',
  text: '@',
  integer: '0',
  decimal: '#,##0.00########',
  date: 'yyyy-mm-dd',
  datetime: 'yyyy-mm-dd hh:mm:ss',
  time: 'hh:mm:ss',
};
const STYLE = Object.fromEntries([...Object.keys(FORMATS), 'header'].map((kind, at) => [kind, at]));
const FIRST_OWN_FORMAT = 164;

/** The files in a workbook of one sheet. Text is written as inline strings, which never run as formulas. */
export function workbookParts(sheetName: string, sheet: Content): Record<string, Content> {
  return {
    '[Content_Types].xml': [
      `${HEAD}<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      '<Default Extension="xml" ContentType="application/xml"/>',
      `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>`,
      `<Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>`,
      `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/></Types>`,
    ],
    '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml': [
      `${HEAD}<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>`,
      `<sheet name="${escaped(sheetName)}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    ],
    'xl/_rels/workbook.xml.rels': relations({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    'xl/styles.xml': styles(),
    'xl/worksheets/sheet1.xml': sheet,
  };
}

export async function* sheetXml(
  headers: string[],
  rowCount: number,
  batches: Batches,
): AsyncGenerator<string> {
  const letters = headers.map((_, at) => columnLetters(at));
  const widths = headers.map((header, at) => {
    const width = Math.min(50, Math.max(20, Buffer.byteLength(header) + 2));
    return `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`;
  });
  yield `${HEAD}<worksheet ${MAIN}><dimension ref="A1:${letters.at(-1)}${rowCount + 1}"/><sheetViews><sheetView workbookViewId="0">`;
  yield `<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>${widths.join('')}</cols>`;
  yield `<sheetData><row r="1">${headers.map((text, at) => textXml(`${letters[at]}1`, text, 'header')).join('')}</row>`;
  let number = 1;
  for await (const rows of batches) {
    yield rows
      .map(
        (cells) =>
          `<row r="${++number}">${cells.map((cell, at) => cellXml(`${letters[at]}${number}`, cell)).join('')}</row>`,
      )
      .join('');
  }
  yield '</sheetData></worksheet>';
}

function cellXml(address: string, cell: FileCell): string {
  if (!cell) return '';
  const { kind, text } = cell;
  if (kind === 'boolean') return `<c r="${address}" t="b"><v>${Number(text === 'TRUE')}</v></c>`;
  const value = kind === 'date' || kind === 'datetime' || kind === 'time' ? serialOf(cell) : text;
  if (kind === 'text' || value === undefined) return textXml(address, text, 'text');
  return `<c r="${address}" s="${STYLE[kind]}"><v>${value}</v></c>`;
}

function textXml(address: string, text: string, style: string): string {
  if (text.length > MAX_CELL_LENGTH) throw cellTooLong(address, MAX_CELL_LENGTH);
  return `<c r="${address}" s="${STYLE[style]}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
}

/** Undefined for a date that Excel cannot hold. */
function serialOf({ kind, text }: NonNullable<FileCell>): number | undefined {
  if (kind === 'time') return Date.parse(`1970-01-01T${text}Z`) / DAY_MS;
  const days = Date.parse(kind === 'date' ? text : `${text.replace(' ', 'T')}Z`) / DAY_MS + DAYS_BEFORE_1970;
  return /^\d{4}-[\d :.T-]+$/.test(text) && days >= FIRST_TRUE_DAY ? days : undefined;
}

/** XML cannot hold control characters. A workbook writes them as _x0001_, so that spelling is escaped too. */
function escaped(text: string): string {
  return text.replace(/[&<>"]|[^\P{Cc}\t\n]|[\uFFFE\uFFFF]|_(?=x[\da-fA-F]{4}_)/gu, (character) => {
    const code = character.charCodeAt(0);
    return '&<>"\r'.includes(character)
      ? `&#${code};`
      : `_x${code.toString(16).toUpperCase().padStart(4, '0')}_`;
  });
}

function columnLetters(index: number): string {
  return (
    (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))
  );
}

function relations(targets: Record<string, string>): string[] {
  const entries = Object.entries(targets).map(
    ([type, target], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return [
    `${HEAD}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">`,
    ...entries,
    '</Relationships>',
  ];
}

function styles(): string[] {
  const codes = Object.values(FORMATS);
  const font = (more: string): string => `<font>${more}<sz val="11"/><name val="Calibri"/></font>`;
  const style = (format: number, fontId: number): string =>
    `<xf numFmtId="${format}" fontId="${fontId}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
  return [
    `${HEAD}<styleSheet ${MAIN}><numFmts>`,
    ...codes.map((code, at) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + at}" formatCode="${code}"/>`),
    `</numFmts><fonts>${font('')}${font('<b/>')}</fonts>`,
    '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
    '<borders><border/></borders><cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs>',
    ...codes.map((_, at) => style(FIRST_OWN_FORMAT + at, 0)),
    style(FIRST_OWN_FORMAT + STYLE.text!, 1),
    '</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ];
}
