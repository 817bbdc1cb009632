import { readFile } from 'node:fs/promises';
import type { QueryTable } from '../sql/query.js';
import {
  type BlockOutput,
  type BlockReply,
  type BlockRequest,
  type Opening,
  replySchema,
} from './protocol.js';
import { crashed, raised, tooManyFiles, tooMuchMemory, tooMuchOutput, tooSlow } from './python-errors.js';
import { readLine } from './read-line.js';
import { type Deadline, type Sandbox, SCRATCH_MB, type Worker } from './sandbox.js';

/** One sandboxed interpreter, which keeps its variables from block to block. */
export class PythonProcess {
  private readonly worker: Worker;
  private readonly ended = new AbortController();
  private readonly loaded = new Set<string>();
  private isReady = false;

  constructor(private readonly sandbox: Sandbox) {
    this.worker = sandbox.startWorker((error) => this.ended.abort(error));
  }

  get isAlive(): boolean {
    return !this.ended.signal.aborted;
  }

  get complaint(): string {
    return this.worker.complaint();
  }

  /** Comes before the first block. Loading the libraries, or waiting for the service, is no part of its time. */
  async ready(signal: AbortSignal): Promise<void> {
    if (this.isReady) return;
    const opening: Opening = { memoryMb: this.sandbox.memoryMb };
    this.worker.requests.write(`${JSON.stringify(opening)}\n`);
    await this.exchange('', [], this.sandbox.readiness, signal);
    this.isReady = true;
  }

  /** After an error the process is in no known state, and has to be killed. */
  run(code: string, tables: QueryTable[], timeoutMs: number, signal: AbortSignal): Promise<BlockOutput> {
    const deadline = { timeoutMs, error: () => tooSlow(timeoutMs / 1000) };
    return this.exchange(code, this.newlyNamed(code, tables), deadline, signal);
  }

  kill(): void {
    this.worker.kill();
  }

  private async exchange(
    code: string,
    tables: QueryTable[],
    deadline: Deadline,
    signal: AbortSignal,
  ): Promise<BlockOutput> {
    await this.send(code, tables);
    const timer = setTimeout(() => this.ended.abort(deadline.error()), deadline.timeoutMs);
    const line = await readLine(this.worker.replies, AbortSignal.any([signal, this.ended.signal])).finally(
      () => clearTimeout(timer),
    );

    const reply = parseReply(line);
    if ('error' in reply) throw raised(reply.error);
    if (!('stopped' in reply)) return reply;
    throw {
      memory: () => tooMuchMemory(this.sandbox.memoryMb),
      output: tooMuchOutput,
      scratch: () => tooManyFiles(SCRATCH_MB),
      crashed,
    }[reply.stopped]();
  }

  /** A workbook's other sheets would only take time and memory. */
  private newlyNamed(code: string, tables: QueryTable[]): QueryTable[] {
    const words = new Set(code.normalize('NFKC').match(/[\p{L}\p{N}_]+/gu));
    const looksUpNames = ['globals', 'locals', 'vars', 'dir', 'eval'].some((word) => words.has(word));
    return tables.filter(
      ({ name }) => !this.loaded.has(name) && (looksUpNames || words.has(name.normalize('NFKC'))),
    );
  }

  private async send(code: string, tables: QueryTable[]): Promise<void> {
    const paths = [...new Set(tables.flatMap(({ parts }) => parts.map(({ parquetPath }) => parquetPath)))];
    const files = await Promise.all(paths.map((path) => readFile(path)));
    const request: BlockRequest = {
      code,
      tables: tables.map(({ name, columns, parts }) => ({
        name,
        columns: columns.map((column) => column.name),
        parts: parts.map(({ parquetPath, cells }) => ({ file: paths.indexOf(parquetPath), cells })),
      })),
      sizes: files.map(({ length }) => length),
    };
    for (const piece of [`${JSON.stringify(request)}\n`, ...files]) this.worker.requests.write(piece);
    for (const { name } of tables) this.loaded.add(name);
  }
}

function parseReply(line: string): BlockReply {
  try {
    return replySchema.parse(JSON.parse(line));
  } catch {
    throw crashed();
  }
}
