import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Settings } from '@app/config';
import { type Purge, PurgeRegistry, sweepTemporaryFolders } from '@app/core';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';

const HOUR_MS = 3_600_000;

/** Runs every registered purge at the start, and then once an hour. */
@Injectable()
export class Purger implements OnModuleDestroy {
  private readonly logger = new Logger(Purger.name);
  private timer: NodeJS.Timeout | undefined;
  private round: Promise<void> | undefined;
  private isStopping = false;

  constructor(
    private readonly settings: Settings,
    private readonly purges: PurgeRegistry,
  ) {
    purges.register({ name: 'temporary folders', run: sweepTemporaryFolders });
  }

  start(): void {
    this.timer = setInterval(() => void this.purge(), HOUR_MS).unref();
    void this.purge();
  }

  /** Joins the round that is under way, if there is one. */
  purge(): Promise<void> {
    return (this.round ??= this.runAll().finally(() => (this.round = undefined)));
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    clearInterval(this.timer);
    await this.round;
  }

  private async runAll(): Promise<void> {
    const cutoff = Math.max(0, Date.now() - this.settings.purgeAfterDays * 24 * HOUR_MS);
    for (const purge of this.purges.all()) {
      // One that fails has its next try in an hour, and must not keep the others from making room.
      await this.exhaust(purge, cutoff).catch((error: unknown) =>
        this.logger.error(`Purging ${purge.name} failed: ${String(error)}`),
      );
    }
  }

  private async exhaust(purge: Purge, cutoff: number): Promise<void> {
    while (!this.isStopping && (await purge.run(cutoff)) > 0) await yieldToOthers();
  }
}
