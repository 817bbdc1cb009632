import type { Workbook } from '../../grid/grid.js';
import type { ZipArchive } from '../zip-archive.js';
import { readWithSheetJs } from './read-with-sheetjs.js';
import { parseParts, unpack } from './unpack.js';

/** Pictures, embedded files and the data behind pivot tables can be larger than the sheets. */
const UNREAD_PART = /^xl\/(media|embeddings|pivotcache|model)\/|\/$/;

export async function openXlsb(archive: ZipArchive): Promise<Workbook> {
  const names = archive.names.filter((name) => !UNREAD_PART.test(name));
  const parts = await unpack(archive, names);
  return readWithSheetJs('xlsb', (options) => parseParts(parts, options));
}
