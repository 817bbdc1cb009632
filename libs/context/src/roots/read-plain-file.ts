import { closeSync, constants, fstatSync, openSync, readFileSync, realpathSync } from 'node:fs';

export const MAX_FILE_BYTES = 1_000_000;

/** Reads a regular file to which no link leads, even one that was made after the file was indexed. */
export function readPlainFile(path: string): Buffer | 'too-large' | 'unreadable' {
  let descriptor: number | undefined;
  try {
    if (realpathSync.native(path) !== path) return 'unreadable';
    // Opening a named pipe would otherwise wait for its writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return 'unreadable';
    return stats.size > MAX_FILE_BYTES ? 'too-large' : readFileSync(descriptor);
  } catch {
    return 'unreadable';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Undefined for what is no text. Windows tools write UTF-16 with a mark, and Chinese in GBK. */
export function decode(bytes: Buffer): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes.includes(0)) return undefined;
  for (const encoding of ['utf-8', 'gb18030']) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      continue;
    }
  }
  return bytes.toString('latin1');
}
