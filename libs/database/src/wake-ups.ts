import { randomUUID } from 'node:crypto';
import { Settings } from '@app/config';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import pg from 'pg';
import { filter, merge, type Observable, Subject } from 'rxjs';
import { APPLICATION_NAME } from './connection.js';
import { Database } from './database.js';

const CHANNEL = 'atrium';
const RECONNECT_MS = 1000;

/**
 * Tells every process that there is something new to read about a topic. It carries no data and can be lost, so a
 * listener also looks by itself now and then.
 */
@Injectable()
export class WakeUps implements OnModuleInit, OnApplicationShutdown {
  private readonly sender = `${randomUUID()} `;
  private readonly topics = new Subject<string>();
  private readonly reconnected = new Subject<void>();
  private listener: pg.Client | undefined;
  private retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  /** Inside a transaction, it waits for the commit. */
  send(topic: string): void {
    this.database.afterCommit(() => {
      this.topics.next(topic);
      if (!this.settings.databaseUrl) return;
      this.database
        .run((db) => db.query('SELECT pg_notify($1, $2)', [CHANNEL, this.sender + topic]))
        .catch(() => undefined);
    });
  }

  on(topic: string): Observable<unknown> {
    return this.topics.pipe(filter((sent) => sent === topic));
  }

  /** As `on`, and also when a wake-up may have been missed. */
  onOrMissed(topic: string): Observable<unknown> {
    return merge(this.on(topic), this.reconnected);
  }

  async onModuleInit(): Promise<void> {
    if (this.settings.databaseUrl) await this.listen();
  }

  async onApplicationShutdown(): Promise<void> {
    clearTimeout(this.retry);
    const { listener } = this;
    this.listener = undefined;
    await listener?.end();
  }

  private async listen(): Promise<void> {
    const client = new pg.Client({
      connectionString: this.settings.databaseUrl,
      application_name: APPLICATION_NAME,
      connectionTimeoutMillis: 5000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    });
    const startOver = (): void => {
      if (this.listener !== client) return;
      this.listener = undefined;
      void client.end();
      this.retry = setTimeout(() => void this.listen(), RECONNECT_MS).unref();
    };
    this.listener = client.on('error', startOver).on('notification', ({ payload = '' }) => {
      if (!payload.startsWith(this.sender)) this.topics.next(payload.slice(this.sender.length));
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      this.reconnected.next();
    } catch {
      startOver();
    }
  }
}
