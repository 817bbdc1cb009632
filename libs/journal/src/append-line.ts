import { type FileHandle, open } from 'node:fs/promises';

/** Starts on a line of its own, also when a crash or a full disk has cut the last one short. */
export async function appendLine(path: string, line: string): Promise<void> {
  const file = await open(path, 'a+', 0o600);
  try {
    const bytes = Buffer.from(`${(await endsInMidLine(file)) ? '\n' : ''}${line}\n`);
    // One write, so that the lines of several replicas do not mix.
    const { bytesWritten } = await file.write(bytes);
    if (bytesWritten < bytes.length) throw new Error('A log record was cut short. The disk may be full.');
  } finally {
    await file.close();
  }
}

async function endsInMidLine(file: FileHandle): Promise<boolean> {
  const { size } = await file.stat();
  if (size === 0) return false;
  const { buffer } = await file.read(Buffer.alloc(1), 0, 1, size - 1);
  return buffer.toString() !== '\n';
}
