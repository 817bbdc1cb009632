import { inWorkContext } from '@app/core';
import { Logger } from '@nestjs/common';
import PQueue from 'p-queue';
import type { ClaimsStore } from './claims.store.js';
import { type Runner, TaskQueue } from './task-queue.js';

/** On SQLite, where there is one process, which takes its tasks straight from the table. */
export class TableQueue extends TaskQueue {
  private readonly logger = new Logger(TableQueue.name);
  private readonly claiming = new PQueue({ concurrency: 1 });
  private run: Runner | undefined;
  private running = 0;

  constructor(
    private readonly claims: ClaimsStore,
    private readonly concurrency: number,
  ) {
    super();
  }

  wake(): void {
    const { run } = this;
    // A look that is already waiting for its turn will do.
    if (!run || this.claiming.size > 0) return;
    // The request that woke it has no part in the other tasks that it finds.
    inWorkContext({}, () => {
      this.claiming.add(() => this.claimWhileFree(run)).catch((error: unknown) => this.logger.error(error));
    });
  }

  async start(run: Runner): Promise<void> {
    // Whatever is leased now was held by a process that has died.
    await this.claims.expireAll();
    this.run = run;
    this.wake();
  }

  async stop(): Promise<void> {
    this.run = undefined;
    await this.claiming.onIdle();
  }

  private async claimWhileFree(run: Runner): Promise<void> {
    while (this.run && this.running < this.concurrency) {
      const task = await this.claims.claimReady();
      if (!task) return;
      this.running++;
      void run(task).finally(() => {
        this.running--;
        this.wake();
      });
    }
  }
}
