export type { TypedColumn, Values } from './columns/typed-column.js';
export { toUtf8 } from './formats/text/encoding.js';
export { type Area, areaAddress, columnLetters, parseArea } from './grid/area.js';
export type { TextPool } from './grid/text-pool.js';
export { tableName, uniqueName } from './names.js';
export { examples, note, quoted } from './notes.js';
export { holdsPercentages } from './percentages.js';
export { readSpreadsheet } from './read-spreadsheet.js';
export { describeRows, type TypedRows } from './typed-table.js';
