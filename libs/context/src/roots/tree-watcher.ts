import { relative, sep } from 'node:path';
import { Logger } from '@nestjs/common';
import type { AsyncSubscription, BackendType, Event } from '@parcel/watcher';
import type { Tree } from './tree.js';

// Left to choose, the library first tries to start Watchman through a shell.
const BACKENDS: Partial<Record<NodeJS.Platform, BackendType>> = {
  linux: 'inotify',
  darwin: 'fs-events',
  win32: 'windows',
};
/** Lets the steps of an editor's save end, so that they count as one change. */
const SETTLE_MS = 40;
/** The system drops events without a word when there are too many, and network disks send none. */
const SWEEP_MS = { watched: 30_000, unwatched: 2000 };

/** Has a tree refreshed when something in it may have changed. */
export class TreeWatcher {
  private readonly logger = new Logger(TreeWatcher.name);
  private readonly suspects = new Set<string>();
  private subscription: AsyncSubscription | undefined;
  private watchedShape: number | undefined;
  private timer: NodeJS.Timeout | undefined;
  private turn = Promise.resolve();
  private hasFailed = false;
  private isStopped = false;

  constructor(
    private readonly tree: Tree,
    private readonly refresh: (suspects: string[]) => Promise<void>,
  ) {
    this.schedule(0);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    await this.turn;
    await this.unsubscribe();
  }

  private schedule(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.turn = this.turn.then(() => this.catchUp()).catch((error: unknown) => this.logger.error(error));
    }, delayMs).unref();
  }

  private async catchUp(): Promise<void> {
    if (this.isStopped) return;
    const suspects = [...this.suspects];
    this.suspects.clear();
    if (this.subscription) await this.refresh(suspects.length > 0 ? suspects : [...this.tree.files.keys()]);

    // On Linux the library does not watch the folders inside a new or moved one, so it is started afresh.
    if (!this.subscription || this.watchedShape !== this.tree.reshapes) {
      this.watchedShape = this.tree.reshapes;
      await this.unsubscribe();
      await this.subscribe();
      await this.refresh([...this.tree.files.keys()]);
    }
    if (this.suspects.size > 0 || this.watchedShape !== this.tree.reshapes) this.schedule(SETTLE_MS);
    else this.schedule(this.subscription ? SWEEP_MS.watched : SWEEP_MS.unwatched);
  }

  private async subscribe(): Promise<void> {
    if (this.hasFailed || this.isStopped) return;
    try {
      const { default: watcher } = await import('@parcel/watcher');
      this.subscription = await watcher.subscribe(
        this.tree.root,
        (error, events) => this.hear(error, events),
        {
          backend: BACKENDS[process.platform],
          ignore: this.tree.ignoredFolders(),
        },
      );
    } catch (error) {
      // A folder that went away during the start is no reason to give up.
      this.hasFailed = !/No such file|Not a directory/.test(String(error));
      if (this.hasFailed) this.logger.warn(`${this.tree.root} is polled, not watched: ${String(error)}`);
    }
  }

  private async unsubscribe(): Promise<void> {
    const { subscription } = this;
    this.subscription = undefined;
    // It complains of folders that are gone already.
    await subscription?.unsubscribe().catch(() => undefined);
  }

  private hear(error: Error | null, events: Event[]): void {
    if (error) this.watchedShape = undefined;
    if (this.suspects.size === 0) this.schedule(SETTLE_MS);
    for (const { path, type } of error ? [] : events) {
      const inTree = relative(this.tree.root, path).replaceAll(sep, '/');
      this.suspects.add(inTree);
      // A folder that was replaced under its old name is a new one to the system.
      if (type !== 'update' && (!inTree || this.tree.hasFolder(`${inTree}/`))) this.watchedShape = undefined;
    }
  }
}
