import { damaged, passwordProtected } from '../../refusals.js';

const STARTS = [0x0009, 0x0209, 0x0409, 0x0809];
const LABELS = [0x0004, 0x0204];
const Type = { End: 0x000a, Password: 0x002f, CodePage: 0x0042, Sheet: 0x0085, SharedStrings: 0x00fc };
const HEADER_LENGTH = 4;
/** A label's text follows its place, its style and its length. */
const TEXT_START = 8;
const EXCEL_97 = 0x0600;
const LINE_END = Buffer.from('\n');

/** Views into the records that bear on their text. */
interface Survey {
  codePage?: Buffer;
  /** The text cells that are not Unicode, one a line. */
  labels: Buffer;
}

/**
 * Steps through the records of an .xls, and refuses them unless each sheet that starts also ends. It mends in
 * place two faults of other writers that Excel forgives and SheetJS does not.
 */
export function checkRecords(bytes: Buffer): Survey {
  const isUnicode = bytes.readUInt16LE(0) === STARTS.at(-1) && bytes.readUInt16LE(HEADER_LENGTH) === EXCEL_97;
  const [labels, sheets, starts]: [Buffer[], Buffer[], number[]] = [[], [], []];
  let codePage: Buffer | undefined;
  let depth = 0;
  for (let at = 0, end; at + HEADER_LENGTH <= bytes.length; at = end) {
    const type = bytes.readUInt16LE(at);
    const start = at + HEADER_LENGTH;
    end = start + bytes.readUInt16LE(at + 2);
    if (STARTS.includes(type)) {
      if (depth++ === 0) starts.push(at);
    } else if (depth === 0) break;
    else if (type === Type.End) depth--;
    else if (type === Type.Password) throw passwordProtected();
    else if (type === Type.CodePage) codePage = bytes.subarray(start, end);
    else if (type === Type.Sheet) sheets.push(bytes.subarray(start, end));
    else if (type === Type.SharedStrings) mendStringCount(bytes.subarray(start, end));
    else if (!isUnicode && LABELS.includes(type))
      labels.push(bytes.subarray(start + TEXT_START, end), LINE_END);
  }
  if (starts.length === 0 || depth > 0) throw damaged();
  mendSheetPlaces(sheets, starts.slice(1));
  return { codePage, labels: Buffer.concat(labels) };
}

/** With a count that is too high, SheetJS reads as many strings as there are. */
function mendStringCount(record: Buffer): void {
  if (record.readUInt32LE(4) === 0) record.writeUInt32LE(2 ** 31 - 1, 4);
}

function mendSheetPlaces(sheets: Buffer[], starts: number[]): void {
  const known = new Set(starts);
  if (sheets.length !== starts.length || sheets.every((sheet) => known.has(sheet.readUInt32LE()))) return;
  sheets.forEach((sheet, index) => sheet.writeUInt32LE(starts[index]!));
}
