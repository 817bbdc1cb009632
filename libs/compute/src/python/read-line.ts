import type { Readable } from 'node:stream';
import { tooMuchOutput } from './python-errors.js';

const MAX_BYTES = 64 * 2 ** 20;
const NEWLINE = 10;

/** Throws the signal's reason. */
export async function readLine(stream: Readable, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const chunks: Buffer[] = [];
  let size = 0;
  let onAbort = (): void => {};
  return new Promise<string>((resolve, reject) => {
    onAbort = () => reject(signal.reason as Error);
    signal.addEventListener('abort', onAbort);
    stream.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BYTES) return reject(tooMuchOutput());
      const end = chunk.indexOf(NEWLINE);
      chunks.push(end < 0 ? chunk : chunk.subarray(0, end));
      if (end >= 0) resolve(Buffer.concat(chunks).toString());
    });
  }).finally(() => {
    signal.removeEventListener('abort', onAbort);
    stream.removeAllListeners('data');
  });
}
