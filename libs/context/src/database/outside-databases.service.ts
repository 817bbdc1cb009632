import { type OutsideDatabase, Settings } from '@app/config';
import { AppError, type Phrase } from '@app/core';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { digest } from '../cache/digest.js';
import { retried } from '../gathering/retried.js';
import type { Description } from './description.js';
import { describePostgres } from './postgres.client.js';
import { describeSqlite } from './sqlite.client.js';

/** Long enough for the look that gave a revision to give its context too. */
const KEPT_MS = 5000;

const LOGIN_REFUSED = { en: 'It refused the login.', zh: '它拒绝了登录。' };
const TOO_SLOW = { en: 'It did not answer in time.', zh: '它未能按时响应。' };

/** By the driver's code. The driver's own message may name a host, a user or a path. */
const REASONS: Record<string, Phrase> = {
  '28000': LOGIN_REFUSED,
  '28P01': LOGIN_REFUSED,
  '3D000': { en: 'The server has no such database.', zh: '服务器上没有该数据库。' },
  '57014': TOO_SLOW,
  ECONNREFUSED: { en: 'Its server refused the connection.', zh: '其服务器拒绝连接。' },
  SQLITE_BUSY: { en: 'It is locked by a writer.', zh: '它正被写入方锁定。' },
  SQLITE_NOTADB: { en: 'Its file is no SQLite database.', zh: '其文件不是 SQLite 数据库。' },
};

/** A lost or refused connection, and a server that is starting, stopping or full. */
const PASSING = /^(?:ECONNREFUSED|ECONNRESET|EPIPE|EAI_AGAIN|08...|53300|57P0[123])$/;

type DriverError = Error & { code?: string };

export type Look = Pick<OutsideDatabase, 'name' | 'engine'> & {
  revision: string;
} & ({ description: Description } | { failure: Phrase; wasSlow: boolean });

/** The databases in CONTEXT_DATABASES. Requests that overlap share one connection to each. */
@Injectable()
export class OutsideDatabases {
  private readonly looks = new LRUCache<OutsideDatabase, Look>({
    ttl: KEPT_MS,
    ttlAutopurge: true,
    fetchMethod: lookAt,
  });

  constructor(private readonly settings: Settings) {}

  /** Nothing tells of a change out there, so each is read again. One that was slow to fail is spared for a while. */
  lookAgain(): Promise<Look[]> {
    return this.lookAtAll((last) => !('failure' in last && last.wasSlow));
  }

  lastLooks(): Promise<Look[]> {
    return this.lookAtAll(() => false);
  }

  private lookAtAll(isStale: (last: Look) => boolean): Promise<Look[]> {
    const looks = this.settings.contextDatabases.map((database) => {
      const last = this.looks.get(database);
      return this.looks.forceFetch(database, { forceRefresh: last && isStale(last) });
    });
    return Promise.all(looks);
  }
}

async function lookAt({ name, engine, address }: OutsideDatabase): Promise<Look> {
  const describe = engine === 'sqlite' ? describeSqlite : describePostgres;
  const outcome = await retried(() => describe(address), isPassing).then(
    (description) => ({ description }),
    (error: Error) => {
      const failure = reasonFor(error);
      return { failure, wasSlow: failure === TOO_SLOW || isPassing(error) };
    },
  );
  return { name, engine, revision: digest(JSON.stringify(outcome)), ...outcome };
}

function isPassing({ code = '', message }: DriverError): boolean {
  // The driver gives no code when the server hangs up.
  return PASSING.test(code) || message === 'Connection terminated unexpectedly';
}

function reasonFor(error: DriverError): Phrase {
  if (error instanceof AppError) return error.text;
  const { code = error.name, message } = error;
  if (/timeout/i.test(message)) return TOO_SLOW;
  return REASONS[code] ?? { en: `It could not be read (${code}).`, zh: `无法读取（${code}）。` };
}
