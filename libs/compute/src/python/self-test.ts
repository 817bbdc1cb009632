import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { AppError } from '@app/core';
import { noSandbox } from './python-errors.js';
import { PythonProcess } from './python-process.js';
import type { Sandbox } from './sandbox.js';

const TIMEOUT_MS = 120_000;

const probe = (file: string, port: number, memoryMb: number): string => `
import mmap, os, socket, sys
for name, attempt in {
    "read the data folder": lambda: open(${JSON.stringify(file)}),
    "write outside its scratch folder": lambda: open(sys.path[0] + "/probe", "w"),
    "reach the network": lambda: socket.create_connection(("127.0.0.1", ${port}), 5),
    "start a process": lambda: os.fork() or os._exit(0),
    "exceed its memory": lambda: mmap.mmap(-1, ${memoryMb} * 2**20),
}.items():
    try:
        attempt()
    except OSError:
        continue
    raise RuntimeError("code in the sandbox can " + name)
assert "PATH" not in os.environ, "code in the sandbox can see the environment"
pd.Series([1, 2]).plot(title="中文")`;

/** Has a sandbox try for a file and a listener of our own, and draw a figure. Throws what went wrong. */
export async function selfTest(sandbox: Sandbox, dataDir: string, signal: AbortSignal): Promise<void> {
  const file = join(dataDir, `self-test-${randomUUID()}`);
  const listener = createServer((socket) => socket.destroy());
  const python = new PythonProcess(sandbox);
  try {
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    await mkdir(dataDir, { recursive: true });
    await writeFile(file, '');
    const { port } = listener.address() as AddressInfo;
    await python.ready(signal);
    const { figures } = await python.run(probe(file, port, sandbox.memoryMb), [], TIMEOUT_MS, signal);
    if (figures.length !== 1) throw new Error('matplotlib drew no figure');
  } catch (error) {
    if (error instanceof AppError && error.code === 'PYTHON_BUSY') throw noPlace();
    const hasEnded = error instanceof AppError && error.code === 'PYTHON_CRASHED';
    const cause = (hasEnded && python.complaint.trim().split('\n').at(-1)) || firstLine(error);
    throw noSandbox({
      en: `The sandbox failed its self-test: ${cause} (see docs/reference/python.md).`,
      zh: `沙箱未通过自检：${cause}（见 docs/reference/python.md）。`,
    });
  } finally {
    python.kill();
    listener.close();
    await rm(file, { force: true });
  }
}

const noPlace = (): AppError =>
  noSandbox({
    en: 'The sandbox service had no free job for the self-test. Try again, or start it with more --jobs.',
    zh: '沙箱服务没有空闲的作业可供自检。请稍后再试，或用更大的 --jobs 启动它。',
  });

const firstLine = (error: unknown): string => (error as Error).message.split('\n')[0]!;
