import { basename, resolve } from 'node:path';
import type { Reading } from '@app/sheets/reading.contract.js';
import { checkedSize, FileReader } from './file-reader.js';
import { readingView } from './file-views.js';

/** Reads a file exactly as an upload would, into `outputFolder`. This entry boots no Nest. */
export async function inspectFile(path: string, outputFolder: string): Promise<Reading> {
  await checkedSize(path);
  const name = basename(path);
  return readingView(name, await new FileReader().read({ path: resolve(path), name, outputFolder }), 'en');
}
