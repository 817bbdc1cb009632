import { type ChildProcess, spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import type { Duplex } from 'node:stream';
import type { QueryTable } from '../sql/query.js';
import { bubblewrapArguments, FILTER_DESCRIPTOR } from './bubblewrap.js';
import type { Sandbox } from './find-sandbox.js';
import { type BlockOutput, type BlockReply, type BlockRequest, replySchema } from './protocol.js';
import { crashed, raised, tooMuchMemory, tooMuchOutput, tooSlow } from './python-errors.js';
import { systemCallFilter } from './system-calls.js';

const REPLY_DESCRIPTOR = 3;
const MAX_REPLY_BYTES = 64 * 2 ** 20;
const START_TIMEOUT_MS = 120_000;
const KEPT_COMPLAINT = 1000;
const NEWLINE = 10;

/** One sandboxed interpreter, which keeps its variables from block to block. */
export class PythonProcess {
  /** The end of its standard error, which says why it could not start. */
  complaint = '';
  private readonly child: ChildProcess;
  private readonly ended = new AbortController();
  private readonly loaded = new Set<string>();
  private started: Promise<unknown> | undefined;

  constructor(private readonly sandbox: Sandbox) {
    this.child = spawn(sandbox.bubblewrap, bubblewrapArguments(sandbox), {
      env: {},
      stdio: ['pipe', 'ignore', 'pipe', 'pipe', 'pipe'],
    });
    for (const source of [this.child, ...this.child.stdio])
      source?.on('error', (error: Error) => (this.complaint ||= error.message));
    this.child.on('close', () => this.ended.abort(crashed()));
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.complaint = (this.complaint + text).slice(-KEPT_COMPLAINT);
    });
    this.pipe(FILTER_DESCRIPTOR).end(systemCallFilter()).resume();
  }

  get isAlive(): boolean {
    return !this.ended.signal.aborted;
  }

  /** After an error the process is in no known state, and has to be killed. */
  async run(
    code: string,
    tables: QueryTable[],
    timeoutMs: number,
    signal: AbortSignal,
  ): Promise<BlockOutput> {
    // Loading the libraries is no part of a block's time.
    await (this.started ??= this.exchange('', [], START_TIMEOUT_MS, signal));
    return this.exchange(code, this.newlyNamed(code, tables), timeoutMs, signal);
  }

  kill(): void {
    this.child.kill('SIGKILL');
    // A sandbox that was killed while it was being set up may live on. It ends with its input.
    for (const stream of this.child.stdio) stream?.destroy();
  }

  private async exchange(
    code: string,
    tables: QueryTable[],
    timeoutMs: number,
    signal: AbortSignal,
  ): Promise<BlockOutput> {
    await this.send(code, tables);
    const deadline = setTimeout(() => this.ended.abort(tooSlow(timeoutMs / 1000)), timeoutMs);
    const line = await this.readLine(AbortSignal.any([signal, this.ended.signal])).finally(() =>
      clearTimeout(deadline),
    );

    const reply = parseReply(line);
    if ('error' in reply) throw raised(reply.error);
    if (!('stopped' in reply)) return reply;
    throw reply.stopped === 'memory' ? tooMuchMemory(this.sandbox.memoryMb) : tooMuchOutput();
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
    for (const piece of [`${JSON.stringify(request)}\n`, ...files]) this.pipe(0).write(piece);
    for (const { name } of tables) this.loaded.add(name);
  }

  private async readLine(signal: AbortSignal): Promise<string> {
    signal.throwIfAborted();
    const replies = this.pipe(REPLY_DESCRIPTOR);
    const chunks: Buffer[] = [];
    let size = 0;
    let onAbort = (): void => {};
    return new Promise<string>((resolve, reject) => {
      onAbort = () => reject(signal.reason as Error);
      signal.addEventListener('abort', onAbort);
      replies.on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_REPLY_BYTES) return reject(tooMuchOutput());
        chunks.push(chunk);
        if (chunk.includes(NEWLINE)) resolve(Buffer.concat(chunks).toString());
      });
    }).finally(() => {
      signal.removeEventListener('abort', onAbort);
      replies.removeAllListeners('data');
    });
  }

  private pipe(descriptor: number): Duplex {
    return this.child.stdio[descriptor] as Duplex;
  }
}

function parseReply(line: string): BlockReply {
  try {
    return replySchema.parse(JSON.parse(line));
  } catch {
    throw crashed();
  }
}
