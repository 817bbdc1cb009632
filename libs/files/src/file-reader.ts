import { stat } from 'node:fs/promises';
import { builtPath, ProcessPool } from '@app/core';
import { fileNotFound, fileTooLarge, readingTooBig, readingTooSlow, tooManyUploads } from './file-errors.js';
import { MAX_UPLOAD_BYTES } from './upload-limit.contract.js';
import type { ReadJob, ReadResult } from './stored-reading.contract.js';

/** Reads files in child processes, where one that hangs or exhausts memory harms nothing else. */
export class FileReader {
  private readonly pool = new ProcessPool<ReadJob, ReadResult>({
    script: builtPath('libs/files/src/reader.worker.js'),
    size: 2,
    maxWaiting: 100,
    timeoutMs: 300_000,
    memoryMb: 3072,
    // Starting costs far more than reading a small file, but a process that has read a large one keeps that memory.
    mostIdleMb: 200,
    // With huge pages, where Linux offers them, filling large arrays takes far fewer page faults.
    env: { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1' },
    errors: { busy: tooManyUploads, timeout: readingTooSlow, memory: readingTooBig, crashed: readingTooBig },
  });

  read(job: ReadJob): Promise<ReadResult> {
    return this.pool.run(job);
  }

  onApplicationShutdown(): void {
    this.pool.close();
  }
}

/** The size of a file that is there and is not too large to read. */
export async function checkedSize(path: string): Promise<number> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw fileNotFound();
  if (stats.size > MAX_UPLOAD_BYTES) throw fileTooLarge();
  return stats.size;
}
