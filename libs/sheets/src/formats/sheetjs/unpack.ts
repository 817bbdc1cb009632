import * as XLSX from 'xlsx';
import { checkLimit } from '../../limits.js';
import type { ZipArchive } from '../zip-archive.js';

interface Containers {
  cfb_new(): object;
  cfb_add(container: object, name: string, content: Buffer, options: { unsafe: boolean }): void;
}

/** Both are exported without their types. */
const sheetJs = XLSX as unknown as {
  CFB: { utils: Containers };
  parse_zip(container: object, options: XLSX.ParsingOptions): XLSX.WorkBook;
};

/** SheetJS checks neither sizes nor checksums, so it is handed parts that have been unpacked and checked. */
export async function unpack(archive: ZipArchive, names: string[]): Promise<Map<string, Buffer>> {
  checkLimit('loadedMb', archive.megabytes(names));
  const parts = new Map<string, Buffer>();
  for (const name of names) parts.set(name, await archive.whole(name));
  return parts;
}

export function parseParts(parts: Map<string, Buffer>, options: XLSX.ParsingOptions): XLSX.WorkBook {
  const container = sheetJs.CFB.utils.cfb_new();
  for (const [name, content] of parts) sheetJs.CFB.utils.cfb_add(container, name, content, { unsafe: true });
  return sheetJs.parse_zip(container, options);
}
