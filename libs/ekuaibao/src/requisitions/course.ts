import type { FormValue, Phrase, TaskContext } from '@app/core';
import { Unreachable } from '../api/failures.js';
import type { DraftContext, DraftForm } from '../draft/index.js';
import type { Directory, Employee } from '../tenant/directory.js';
import { tryAgainForm } from './forms.js';

/** One run through a request. Its steps may come round any number of times, so each gets the next number. */
export class Course {
  private steps = 0;

  constructor(
    readonly task: TaskContext,
    readonly employee: Employee,
    readonly directory: Directory,
    private readonly timeZone: string,
  ) {}

  /** 明天 in an answer is the day after that answer, which may come days after the request. */
  context(now = Date.now()): DraftContext {
    return { directory: this.directory, employee: this.employee, now, timeZone: this.timeZone };
  }

  once<Result>(name: string, step: () => Promise<Result>): Promise<Result> {
    return this.task.once(this.keyFor(name), step);
  }

  /** `once` for a step whose failure would lose the user's work. Undefined if they give up waiting for Ekuaibao. */
  async patiently<Result extends object>(
    name: string,
    step: () => Promise<Result>,
  ): Promise<Result | undefined> {
    const attempt = (): Promise<Result | null> =>
      step().catch((error: unknown) => {
        if (error instanceof Unreachable) return null;
        throw error;
      });
    do {
      const result = await this.once(name, attempt);
      if (result) return result;
    } while (await this.ask('retry', tryAgainForm(false, this.task.language)));
    return undefined;
  }

  write<Result>(name: string, step: (wasCutOff: boolean) => Promise<Result>): Promise<Result> {
    return this.task.writeOutside(this.keyFor(name), step);
  }

  /** Undefined unless the user accepts. */
  async ask(name: string, form: DraftForm): Promise<Record<string, FormValue> | undefined> {
    const reply = await this.task.ask(`expense-${this.keyFor(name)}`, form);
    return reply.action === 'accept' ? reply.values : undefined;
  }

  report(step: string, text: Phrase): Promise<void> {
    return this.task.emit(this.keyFor(step), { type: 'progress', step, text: text[this.task.language] });
  }

  private keyFor(name: string): string {
    return `${name}-${++this.steps}`;
  }
}
