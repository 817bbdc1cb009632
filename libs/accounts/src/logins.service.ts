import { Audit } from '@app/audit';
import { AppError } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { JwtService } from '@nestjs/jwt';
import { accountDisabled, wrongLogin, wrongPassword } from './account-errors.js';
import type { Login, PasswordChange } from './accounts.contract.js';
import type { User } from './accounts.entity.js';
import { Credentials, LOGIN_LIFETIME_MS } from './credentials.service.js';
import { LoginThrottle } from './login-throttle.service.js';
import { passwordMatches } from './secrets.js';
import { SigningKey } from './signing-key.js';
import { Users } from './users.service.js';
import { UsersStore } from './users.store.js';

@Injectable()
export class Logins {
  private readonly jwt: JwtService;

  constructor(
    { secret }: SigningKey,
    private readonly database: Database,
    private readonly credentials: Credentials,
    private readonly throttle: LoginThrottle,
    private readonly users: Users,
    private readonly store: UsersStore,
    private readonly audit: Audit,
  ) {
    this.jwt = new JwtService({ secret, signOptions: { expiresIn: LOGIN_LIFETIME_MS / 1000 } });
  }

  async logIn({ username, password }: Login, address: string): Promise<{ user: User; jwt: string }> {
    const user = await this.store.byUsername(username);
    try {
      return await this.admit(user, { username, password }, address);
    } catch (error) {
      if (error instanceof AppError && error.kind !== 'unavailable') {
        // A name that is nobody's may be a password in the wrong field, and is not kept.
        const failure = { target: user?.username, code: error.code, canBeEndless: error.kind === 'too_fast' };
        await this.audit.recordFailedLogin('login.password', failure);
      }
      throw error;
    }
  }

  /** Ends all of the user's access, and returns a new login for the one who made the change. */
  async changePassword(userId: number, change: PasswordChange, address: string): Promise<string> {
    await this.confirmPassword(userId, change.current_password, address);
    await this.users.change(userId, { password: change.new_password });
    return this.start(userId);
  }

  async confirmPassword(userId: number, password: string, address: string): Promise<void> {
    const { username, passwordHash } = await this.users.get(userId);
    const isRight = (): Promise<boolean> => passwordMatches(password, passwordHash);
    if (!(await this.throttle.check(username, address, isRight))) throw wrongPassword();
  }

  /** Returns the login's cookie. The caller has made sure who the user is. */
  async start(userId: number): Promise<string> {
    return this.jwt.sign({ sub: String(userId), jti: await this.credentials.startLogin(userId) });
  }

  private async admit(
    user: User | null,
    { username, password }: Login,
    address: string,
  ): Promise<{ user: User; jwt: string }> {
    const right = await this.throttle.check(username, address, () =>
      passwordMatches(password, user?.passwordHash),
    );
    if (!user || !right) throw wrongLogin();

    return this.database.transaction(async () => {
      // The account may have changed while the password was being compared.
      const { passwordHash, isActive } = await this.users.get(user.id);
      if (passwordHash !== user.passwordHash) throw wrongLogin();
      if (!isActive) throw accountDisabled();
      const jwt = await this.start(user.id);
      await this.audit.record('login.password', { target: user.username });
      return { user, jwt };
    });
  }
}
