import { createHash } from 'node:crypto';
import { Database, WakeUps } from '@app/database';
import { Injectable } from '@nestjs/common';
import { concatMap, first, merge, type Observable, timer } from 'rxjs';
import { LessThan } from 'typeorm';
import { type Note, StoredNote } from './relay.entity.js';

const POLL_MS = 1000;
const KEPT_MS = 30_000;

const keyOf = (address: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(address)).digest('hex');

/** Carries a note from the process that a client's POST reached to the one that holds the client's call open. */
@Injectable()
export class Relay {
  constructor(
    private readonly database: Database,
    private readonly wakeUps: WakeUps,
  ) {}

  async post(address: unknown[], note: Note): Promise<void> {
    const key = keyOf(address);
    await this.database.transaction(async (db) => {
      await db.delete(StoredNote, { createdAt: LessThan(Date.now() - KEPT_MS) });
      await db.upsert(StoredNote, { key, note, createdAt: Date.now() }, ['key']);
    });
    this.wakeUps.send(key);
  }

  /** The next note at this address, which may be there already. */
  next(address: unknown[]): Observable<Note> {
    const key = keyOf(address);
    return merge(this.wakeUps.on(key), timer(0, POLL_MS)).pipe(
      concatMap(() => this.take(key)),
      first((note) => note !== undefined),
    );
  }

  private take(key: string): Promise<Note | undefined> {
    return this.database.run(async (db) => {
      const stored = await db.findOneBy(StoredNote, { key });
      if (!stored) return undefined;
      await db.delete(StoredNote, { key });
      return stored.createdAt < Date.now() - KEPT_MS ? undefined : stored.note;
    });
  }
}
