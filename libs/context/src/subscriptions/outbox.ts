export const MAX_WAITING = 1000;

/** Holds entries for a reader that takes them at its own pace. Those for which there is no room are only counted. */
export class Outbox<Entry> {
  private waiting: Entry[] = [];
  private missed = 0;
  private wake: (() => void) | undefined;

  /** Reading ends when `signal` aborts. */
  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener('abort', () => this.wake?.());
  }

  add(entry: Entry): void {
    if (this.waiting.length < MAX_WAITING) this.waiting.push(entry);
    else this.missed++;
    this.wake?.();
  }

  /** What was `missed` came after the `entries` beside it. */
  async *[Symbol.asyncIterator](): AsyncGenerator<{ entries: Entry[]; missed: number }> {
    while (!this.signal.aborted) {
      if (this.waiting.length === 0) {
        await new Promise<void>((resolve) => (this.wake = resolve));
        continue;
      }
      const batch = { entries: this.waiting, missed: this.missed };
      [this.waiting, this.missed] = [[], 0];
      yield batch;
    }
  }
}
