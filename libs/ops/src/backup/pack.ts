import { createHash } from 'node:crypto';
import { Header, Pax } from 'tar';
import { CHECKSUMS } from './layout.js';

const BLOCK = 512;

export interface Entry {
  path: string;
  size: number;
  mtime: Date;
  content: AsyncIterable<Buffer> | Buffer[];
}

export function textEntry(path: string, text: string): Entry {
  const bytes = Buffer.from(text);
  return { path, size: bytes.length, mtime: new Date(), content: [bytes] };
}

/** The bytes of a tar of `entries` and their checksums. The library's own packer takes only files on a disk. */
export async function* pack(entries: AsyncIterable<Entry>): AsyncGenerator<Buffer> {
  const checksums: Record<string, string> = {};
  for await (const entry of entries) checksums[entry.path] = yield* packOne(entry);
  yield* packOne(textEntry(CHECKSUMS, JSON.stringify(checksums, null, 2)));
  yield Buffer.alloc(2 * BLOCK);
}

/** Returns the checksum. */
async function* packOne({ path, size, mtime, content }: Entry): AsyncGenerator<Buffer, string> {
  const header = new Header({ path, size, mtime, mode: 0o600, type: 'File' });
  const needsPax = header.encode();
  if (needsPax) yield new Pax({ path, size, mtime }).encode();
  yield header.block!;

  const hash = createHash('sha256');
  let read = 0;
  for await (const chunk of content) {
    hash.update(chunk);
    read += chunk.length;
    yield chunk;
  }
  if (read !== size) throw new Error(`${path} became shorter while it was read. Run the backup again.`);
  yield Buffer.alloc((BLOCK - (size % BLOCK)) % BLOCK);
  return hash.digest('hex');
}
