import type { Phrase } from '@app/core';
import { ContextError } from '../protocol/context-errors.js';

/** How many of something each user may hold at once, in this process. */
export class Quota {
  private readonly held = new Set<{ userId: number }>();

  constructor(
    private readonly limit: number,
    private readonly code: string,
    private readonly what: Phrase,
  ) {}

  /** Returns the function that gives it back. */
  take(userId: number): () => void {
    const { limit, what } = this;
    if ([...this.held].filter((each) => each.userId === userId).length >= limit) {
      const text = {
        en: `You have ${limit} ${what.en}, which is the limit. Let one end first.`,
        zh: `你已有 ${limit} 个${what.zh}，达到上限，请先结束一个。`,
      };
      throw new ContextError('too_fast', this.code, text, { limit });
    }
    const share = { userId };
    this.held.add(share);
    return () => void this.held.delete(share);
  }
}
