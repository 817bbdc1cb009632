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
  const reader = new FileReader();
  try {
    return readingView(
      name,
      await reader.read({ path: resolve(path), name, corrections, outputFolder }),
      'en',
    );
  } finally {
    reader.onApplicationShutdown();
  }
}
