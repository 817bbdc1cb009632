export { noFileSent } from './file-errors.js';
export { FilesModule } from './files.module.js';
export { Files, type FileVersion, type OpenFile, type OpenTable } from './files.service.js';
export type { GivenTable } from './given-table.js';
