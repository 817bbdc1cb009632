import type { ElicitRequestParams, ElicitResult, Progress, Tool } from '@modelcontextprotocol/client';
import { firstValueFrom, Subject } from 'rxjs';
import type { CallParams, Connection, Reply } from './connection.client.js';

/** A question from a 2025 server, which waits for the answer with the call still open. */
export interface Question {
  kind: 'question';
  request: ElicitRequestParams;
  withdrawn: AbortSignal;
  answer(result: ElicitResult): void;
}

/** A call under way, which hands out the server's questions one at a time and then its reply. */
export class OpenCall {
  /** The question that has been handed out, until the call is asked for what comes next. */
  asked: Question | undefined;
  private readonly waiting: Question[] = [];
  private readonly news = new Subject<void>();
  private readonly reply: Promise<Reply>;
  private isOver = false;
  private onProgress: ((progress: Progress) => void) | undefined;

  constructor(
    readonly connection: Connection,
    tool: Tool,
    params: CallParams,
  ) {
    this.reply = connection.call(tool, params, {
      onProgress: (progress) => this.onProgress?.(progress),
      onQuestion: (request, withdrawn) =>
        new Promise((answer) => {
          withdrawn.addEventListener('abort', () => answer({ action: 'cancel' }));
          this.waiting.push({ kind: 'question', request, withdrawn, answer });
          this.news.next();
        }),
    });
    void Promise.allSettled([this.reply]).then(() => {
      this.isOver = true;
      this.news.next();
    });
  }

  async next(onProgress: (progress: Progress) => void): Promise<Reply | Question> {
    this.asked = undefined;
    this.onProgress = onProgress;
    try {
      while (!this.isOver) {
        const question = this.waiting.shift();
        if (!question) await firstValueFrom(this.news);
        else if (!question.withdrawn.aborted) return (this.asked = question);
      }
      return await this.reply;
    } finally {
      this.onProgress = undefined;
    }
  }
}
