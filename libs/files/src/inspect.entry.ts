import { basename, resolve } from 'node:path';
import type { Corrections, Reading } from '@app/sheets/reading.contract.js';
import { checkedSize, FileReader } from './file-reader.js';
import { readingView } from './file-views.js';

/** Reads a file exactly as an upload would, into `outputFolder`. This entry boots no Nest. */
export async function inspectFile(
  path: string,
  corrections: Corrections,
  outputFolder: string,
): Promise<Reading> {
  await checkedSize(path);
  const name = basename(path);
  const result = await new FileReader().read({ path: resolve(path), name, corrections, outputFolder });
  return readingView(name, result, 'en');
}
