export { FILE_PURGED, noFileSent } from './file-errors.js';
export { FileFolders } from './file-folders.service.js';
export { FilesModule } from './files.module.js';
export { Files, type FileVersion, type OpenFile, type OpenTable } from './files.service.js';
export type { GivenTable } from './given-table.js';
export { StorageLimit } from './storage-limit.service.js';
