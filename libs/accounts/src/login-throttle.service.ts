import { AppError } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { type Attempt, LoginFailuresStore } from './login-failures.store.js';
import { sha256 } from './secrets.js';
import { usernameKey } from './users.store.js';

const WINDOW_MINUTES = 15;

// A whole office may share one address, and a stranger should not lock an account with a few guesses.
const MAX_FAILURES = { accountAtAddress: 5, account: 30, address: 100 };

export const windowStart = (): number => Date.now() - WINDOW_MINUTES * 60_000;
const accountOf = (username: string): string => sha256(usernameKey(username));

@Injectable()
export class LoginThrottle {
  constructor(
    private readonly database: Database,
    private readonly failures: LoginFailuresStore,
  ) {}

  /** Runs a password check and counts its failure, or refuses after too many. */
  async check(username: string, address: string, isRight: () => Promise<boolean>): Promise<boolean> {
    const attempt = { account: accountOf(username), address };
    await this.refuseIfExhausted(attempt);
    const right = await isRight();
    await this.database.transaction(async () => {
      // Guesses sent together all pass the first look, so only this one may let their result out.
      await this.refuseIfExhausted(attempt);
      await (right ? this.failures.remove(attempt) : this.failures.add(attempt));
    });
    return right;
  }

  async forgive(username: string): Promise<void> {
    await this.failures.remove({ account: accountOf(username) });
  }

  private async refuseIfExhausted({ account, address }: Attempt): Promise<void> {
    const since = windowStart();
    if (
      (await this.failures.count({ account, address }, since)) >= MAX_FAILURES.accountAtAddress ||
      (await this.failures.count({ account }, since)) >= MAX_FAILURES.account ||
      (await this.failures.count({ address }, since)) >= MAX_FAILURES.address
    ) {
      throw new AppError('too_fast', 'TOO_MANY_LOGINS', {
        en: `Too many failed logins. Try again in ${WINDOW_MINUTES} minutes.`,
        zh: `登录失败次数过多，请 ${WINDOW_MINUTES} 分钟后再试。`,
      });
    }
  }
}
