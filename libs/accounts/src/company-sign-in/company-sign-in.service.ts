import { Audit } from '@app/audit';
import { Settings } from '@app/config';
import { Injectable } from '@nestjs/common';
import { JwtService } from '@nestjs/jwt';
import type { Identity } from '../credentials.service.js';
import { randomSecret } from '../secrets.js';
import { SigningKey } from '../signing-key.js';
import { CompanyUsers } from './company-users.service.js';
import { type Challenge, IdentityProvider } from './identity-provider.client.js';
import type { Person } from './person.js';
import { SignInFailure } from './sign-in-failure.js';

export const CALLBACK_PATH = '/api/company-sign-in/callback';
export const ATTEMPT_LIFETIME_MS = 15 * 60_000;

/** A sign-in under way. The browser keeps it, signed, so that any server can finish it and no other browser can. */
export interface Attempt extends Challenge {
  returnTo: string;
  /** Set when a user is attaching their company account. */
  attachTo?: Identity;
}

@Injectable()
export class CompanySignIn {
  private readonly jwt: JwtService;

  constructor(
    key: SigningKey,
    private readonly settings: Settings,
    private readonly provider: IdentityProvider,
    private readonly users: CompanyUsers,
    private readonly audit: Audit,
  ) {
    // A key of its own, so that an attempt and a login cannot pass for each other.
    const secret = `${key.secret}:company-sign-in`;
    this.jwt = new JwtService({ secret, signOptions: { expiresIn: ATTEMPT_LIFETIME_MS / 1000 } });
  }

  async begin(origin: string, returnTo: string, attachTo?: Identity): Promise<{ url: URL; cookie: string }> {
    const attempt: Attempt = {
      redirectUri: origin + CALLBACK_PATH,
      state: randomSecret(),
      nonce: randomSecret(),
      verifier: randomSecret(),
      returnTo,
      attachTo,
    };
    const url = await this.provider.authorizationUrl(attempt, { afresh: Boolean(attachTo) });
    return { url, cookie: this.jwt.sign(attempt) };
  }

  /** The attempt that the provider's reply belongs to, if this browser began it. */
  async attemptIn(cookie: string, reply: URLSearchParams): Promise<Attempt | undefined> {
    const attempt = await this.jwt.verifyAsync<Attempt>(cookie).catch(() => undefined);
    return attempt?.state === reply.get('state') ? attempt : undefined;
  }

  /** Returns a login's cookie, or nothing for a user who attached their account and so has one. */
  async finish(attempt: Attempt, reply: URLSearchParams): Promise<string | undefined> {
    let person: Person | undefined;
    try {
      person = await this.provider.identify(attempt, reply);
      if (!this.isOfTheCompany(person)) throw new SignInFailure('wrong_domain');
      if (!attempt.attachTo) return await this.users.logIn(person);
      await this.users.attach(person, attempt.attachTo);
      return undefined;
    } catch (error) {
      if (error instanceof SignInFailure) await this.recordFailure(error, person);
      throw error;
    }
  }

  /** Anybody can bring about a failure in which the provider names no person. */
  private async recordFailure({ code }: SignInFailure, person: Person | undefined): Promise<void> {
    const target =
      person && ((await this.users.usernameOf(person)) ?? person.verifiedEmail ?? person.subject);
    await this.audit.recordFailedLogin('login.company', { target, code, canBeEndless: !person });
  }

  private isOfTheCompany({ verifiedEmail }: Person): boolean {
    const domains = this.settings.companySignIn?.emailDomains;
    return !domains || domains.some((domain) => verifiedEmail?.endsWith(`@${domain}`));
  }
}
