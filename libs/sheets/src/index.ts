export type { NumberShape, TypedColumn } from './columns/typed-column.js';
export { decodeText } from './formats/decode-text.js';
export { tableName, uniqueName } from './names.js';
export { readSpreadsheet, type Spreadsheet, type TypedTable } from './read-spreadsheet.js';
