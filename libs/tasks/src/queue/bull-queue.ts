import { isOutage } from '@app/database';
import { Logger } from '@nestjs/common';
import type { PostgresConnectionOptions, PostgresQueueBackend, Queue } from 'bullmq';
import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import { type ClaimsStore, LEASE_MS } from './claims.store.js';
import { type Runner, TaskQueue } from './task-queue.js';

const NAME = 'tasks';

type Offer = { id: string };
type Offers = Queue<
  Offer,
  void,
  string,
  Offer,
  void,
  string,
  PostgresQueueBackend,
  PostgresConnectionOptions
>;

/**
 * On PostgreSQL. A job only offers a task, which its worker must still claim in the table. So a job that is repeated
 * does no harm, and one that is lost is made again at a later wake.
 */
export class BullQueue extends TaskQueue {
  private readonly logger = new Logger(BullQueue.name);
  private readonly connection: PostgresConnectionOptions;
  private readonly offering = new PQueue({ concurrency: 1 });
  private readonly claiming = new PQueue();
  /** Spares BullMQ the whole waiting line at every wake. */
  private readonly justOffered = new LRUCache<string, true>({ max: 10_000, ttl: 2000 });
  private offers: Offers | undefined;
  private worker: { close(force: boolean): Promise<void> } | undefined;
  private isStopped = false;

  constructor(
    private readonly claims: ClaimsStore,
    private readonly concurrency: number,
    databaseUrl: string,
  ) {
    super();
    this.connection = {
      connectionString: databaseUrl,
      max: 2,
      connectionTimeoutMillis: 15_000,
      migrate: true,
    };
  }

  wake(): void {
    if (this.isStopped || this.offering.size > 0) return;
    this.offering.add(() => this.offerReady()).catch(this.report);
  }

  async start(run: Runner): Promise<void> {
    const { Worker, createPostgresBackend } = await import('bullmq');
    const options = {
      connection: this.connection,
      concurrency: this.concurrency,
      lockDuration: LEASE_MS,
      stalledInterval: LEASE_MS / 3,
      runRetryDelay: 1000,
    };
    const worker = new Worker(
      NAME,
      ({ data }: { data: Offer }) => this.take(data, run),
      options,
      createPostgresBackend,
    );
    this.worker = worker.on('error', this.report);
    await worker.waitUntilReady();
    this.wake();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([this.offering.onIdle(), this.claiming.onIdle()]);
    await Promise.all([this.worker?.close(true), this.offers?.close()]);
  }

  private async offerReady(): Promise<void> {
    const jobs = (await this.claims.ready())
      // BullMQ takes an id once, and a task needs a job for each attempt.
      .map(({ id, attempt }) => ({ name: NAME, data: { id }, opts: { jobId: `${id}-${attempt}` } }))
      .filter(({ opts }) => !this.justOffered.has(opts.jobId));
    if (jobs.length === 0) return;
    this.offers ??= await this.openOffers();
    await this.offers.addBulk(jobs);
    for (const { opts } of jobs) this.justOffered.set(opts.jobId, true);
  }

  private async take({ id }: Offer, run: Runner): Promise<void> {
    if (this.isStopped) return;
    // The run begins within the claim, so that `stop` cannot return between the two.
    const claiming = this.claiming.add(async () => {
      const task = await this.claims.claimReady(id);
      return { finished: task && run(task) };
    });
    await claiming.then(({ finished }) => finished, this.report);
    this.wake();
  }

  private async openOffers(): Promise<Offers> {
    const { Queue, createPostgresBackend } = await import('bullmq');
    const options = {
      connection: this.connection,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    };
    const offers: Offers = new Queue(NAME, options, createPostgresBackend);
    try {
      await offers.on('error', this.report).waitUntilReady();
      return offers;
    } catch (error) {
      // A queue that failed to connect never tries again.
      await offers.close();
      throw error;
    }
  }

  private readonly report = (error: unknown): void => {
    if (!isOutage(error)) this.logger.error(error);
  };
}
