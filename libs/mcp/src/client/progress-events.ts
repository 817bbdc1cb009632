import { clip, type TaskContext } from '@app/core';
import type { Progress } from '@modelcontextprotocol/client';

const FREE_EVENTS = 20;
const GROWING_GAP_MS = 100;
const MAX_TEXT = 300;

/** Stores a server's progress as events, ever more sparsely, so that a talkative server cannot fill the database. */
export class ProgressEvents {
  /** Settles when the events so far are in the database. */
  stored: Promise<void> = Promise.resolve();
  private count = 0;
  private lastAt = 0;

  constructor(
    private readonly task: TaskContext,
    private readonly key: string,
  ) {}

  add({ message, progress, total }: Progress): void {
    if (Date.now() - this.lastAt < (this.count - FREE_EVENTS) * GROWING_GAP_MS) return;
    this.lastAt = Date.now();
    const key = `${this.key}:${this.count++}`;
    const position = total ? `${progress}/${total}` : String(progress);
    const text = message ? `${clip(message, MAX_TEXT)} (${position})` : position;
    // A task that has been ended refuses the event, and its signal stops the call.
    this.stored = this.stored
      .then(() => this.task.emit(key, { type: 'progress', step: 'tool', text }))
      .catch(() => undefined);
  }
}
