export { FilesModule } from './files.module.js';
export { Files, type FileVersion, type OpenFile } from './files.service.js';
