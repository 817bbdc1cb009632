import { crc32, deflateRawSync } from 'node:zlib';
import * as XLSX from 'xlsx';

type Parts = Record<string, string | Buffer>;
type Field = [bytes: 1 | 2 | 4 | 8, value: number];

export function littleEndian(...fields: Field[]) {
  return Buffer.concat(
    fields.map(([bytes, value]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, bytes)),
  );
}

interface ZipOptions {
  zip64?: boolean;
  stored?: boolean;
  encrypted?: boolean;
  /** What each part claims as its unpacked size. */
  statedSize?: number;
}

/** Written by hand, since no library will write a false size, or zip64 for a small file. */
// prettier-ignore
export function zip(parts: Parts, { zip64, stored, encrypted, statedSize }: ZipOptions = {}) {
  const small = (value: number): Field => [4, zip64 ? 0xffffffff : value];
  let [files, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, content] of Object.entries(parts)) {
    const name = Buffer.from(path);
    const packed = stored ? Buffer.from(content) : deflateRawSync(content);
    const size = statedSize ?? Buffer.byteLength(content);
    const extra = zip64 ? littleEndian([2, 1], [2, 24], [8, size], [8, packed.length], [8, files.length]) : Buffer.alloc(0);
    const header = littleEndian(
      [2, 45], [2, encrypted ? 1 : 0], [2, stored ? 0 : 8], [4, 0], [4, crc32(content)],
      small(packed.length), small(size), [2, name.length], [2, extra.length],
    );
    const place = littleEndian([2, 0], [8, 0], small(files.length));
    directory = Buffer.concat([directory, Buffer.from('PK\x01\x02\0\0'), header, place, name, extra]);
    files = Buffer.concat([files, Buffer.from('PK\x03\x04'), header, name, extra, packed]);
  }
  const count = Object.keys(parts).length;
  const end64 = littleEndian(
    [4, 0x06064b50], [8, 44], [4, 0], [8, 0], [8, count], [8, count], [8, directory.length], [8, files.length],
    [4, 0x07064b50], [4, 0], [8, files.length + directory.length], [4, 1],
  );
  const end = littleEndian([4, 0x06054b50], [4, 0], [2, count], [2, count], small(directory.length), small(files.length), [2, 0]);
  return Buffer.concat([files, directory, ...(zip64 ? [end64] : []), end]);
}

export function compoundFile(streams: Parts): Buffer {
  const file = XLSX.CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams))
    XLSX.CFB.utils.cfb_add(file, `/${name}`, Buffer.from(content));
  return XLSX.CFB.write(file, { type: 'buffer' });
}

/** Each is a type and a target. Their ids are r0, r1… */
export function relationships(...related: [string, string][]) {
  const base = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const tags = related.map(
    ([type, to], id) => `<Relationship Id="r${id}" Type="${base}/${type}" Target="${to}"/>`,
  );
  return `<Relationships>${tags.join('')}</Relationships>`;
}

export interface Extras {
  strings?: string[];
  /** The format of each cell style: a code, or a built-in id. */
  formats?: (string | number)[];
  /** XML for the sheet around its rows, and for the workbook. */
  before?: string;
  after?: string;
  workbook?: string;
}

/** The parts of a workbook with one sheet, Data, that holds these rows. */
export function xlsxParts(rows: string, extras: Extras = {}): Record<string, string> {
  const { strings = [], formats = [], before = '', after = '', workbook = '' } = extras;
  const codes = formats.map((code, at) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + at}" formatCode='${code}'/>` : '',
  );
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'string' ? 164 + at : code}"/>`);
  return {
    '_rels/.rels': relationships(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook>${workbook}<sheets><sheet name="Data" r:id="r0"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(
      ['worksheet', 'worksheets/sheet1.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
      ['styles', 'styles.xml'],
    ),
    'xl/worksheets/sheet1.xml': `<worksheet>${before}<sheetData>${rows}</sheetData>${after}</worksheet>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((item) => `<si>${item}</si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
  };
}

export function ods(rows: string, styles = '') {
  const table = `<table:table table:name="Data" table:style-name="sheet">${rows}</table:table>`;
  const body = `<office:body><office:spreadsheet>${table}</office:spreadsheet></office:body>`;
  return zip({ 'content.xml': `<office:document-content>${styles}${body}</office:document-content>` });
}

export function xml2003(rows: string, { styles = '', after = '' } = {}) {
  const sheet = `<Worksheet ss:Name="Data"><Table>${rows}</Table>${after}</Worksheet>`;
  return `<?xml version="1.0"?>\n<Workbook><Styles>${styles}</Styles>${sheet}</Workbook>`;
}
