import { crc32 } from 'node:zlib';
import { AppError } from '@app/core';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { checkLimit } from '../limits.js';
import { damaged, passwordProtected, unsupportedContent } from '../refusals.js';

const OTHER_KINDS = [
  { part: /^word\//, what: { en: 'a Word document', zh: ' Word 文档' } },
  { part: /^ppt\//, what: { en: 'a PowerPoint presentation', zh: ' PowerPoint 演示文稿' } },
  { part: /^content\.xml$/, what: { en: 'an OpenDocument file', zh: ' OpenDocument 文件' } },
];

/** SheetJS checks neither sizes nor checksums, so a damaged archive could pass for one with other numbers. */
export async function checkXlsxArchive(bytes: Buffer): Promise<void> {
  try {
    const zip = await yauzl.fromBufferPromise(bytes);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);

    if (entries.some((entry) => entry.isEncrypted())) throw passwordProtected();
    checkIsWorkbook(entries.map((entry) => entry.fileName));
    checkLimit('unpackedMb', entries.reduce((size, entry) => size + entry.uncompressedSize, 0) / 2 ** 20);
    for (const entry of entries) if ((await checksum(zip, entry)) !== entry.crc32) throw damaged();
  } catch (error) {
    throw error instanceof AppError ? error : damaged(error);
  }
}

function checkIsWorkbook(parts: string[]): void {
  if (parts.some((name) => /^xl\//i.test(name))) return;
  const other = OTHER_KINDS.find(({ part }) => parts.some((name) => part.test(name)));
  throw unsupportedContent(other?.what ?? { en: 'a zip archive', zh: ' zip 压缩包' });
}

async function checksum(zip: ZipFile, entry: Entry): Promise<number> {
  let sum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) sum = crc32(chunk as Buffer, sum);
  return sum;
}
