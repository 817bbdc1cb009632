import { Audit } from '@app/audit';
import { noteInWorkContext } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { User } from '../accounts.entity.js';
import { Credentials, type Identity } from '../credentials.service.js';
import { Logins } from '../logins.service.js';
import { NO_PASSWORD } from '../secrets.js';
import { linkWithoutCompanyAccount, Users } from '../users.service.js';
import { UsersStore } from '../users.store.js';
import type { Person } from './person.js';
import { SignInFailure } from './sign-in-failure.js';

/** Which user a person is. A matching name or e-mail never decides it, since people can often choose those. */
@Injectable()
export class CompanyUsers {
  constructor(
    private readonly database: Database,
    private readonly credentials: Credentials,
    private readonly logins: Logins,
    private readonly users: Users,
    private readonly store: UsersStore,
    private readonly audit: Audit,
  ) {}

  /** Returns the login's cookie. */
  logIn(person: Person): Promise<string> {
    return this.database.transaction(async () => {
      const known = await this.store.byCompanyIdentity(person);
      const user = known ?? (await this.add(person));
      if (!user.isActive) throw new SignInFailure('disabled');
      await this.recognise(user, person);
      const cookie = await this.logins.start(user.id);
      if (!known)
        await this.audit.record('user.add', { target: user.username, details: { company_sign_in: true } });
      await this.audit.record('login.company', { target: user.username });
      return cookie;
    });
  }

  attach(person: Person, caller: Identity): Promise<void> {
    return this.database.transaction(async () => {
      if (!(await this.credentials.isCurrent(caller))) throw new SignInFailure('expired');
      const user = await this.users.get(caller.userId);
      if (!user.isActive) throw new SignInFailure('disabled');
      const holder = await this.store.byCompanyIdentity(person);
      if (holder && holder.id !== user.id) throw new SignInFailure('taken');
      const replacesAnother = !holder && user.companySubject !== null;
      const ekuaibaoStaff = replacesAnother ? linkWithoutCompanyAccount(user) : user.ekuaibaoStaff;
      await this.recognise({ ...user, ekuaibaoStaff }, person);
      noteInWorkContext({ userId: user.id });
      await this.audit.record('user.attach_company', {
        target: user.username,
        details: { subject: person.subject },
      });
    });
  }

  async usernameOf(person: Person): Promise<string | undefined> {
    return (await this.store.byCompanyIdentity(person))?.username;
  }

  private async add({ username: wanted, displayName }: Person): Promise<User> {
    let username = wanted;
    for (let count = 2; await this.store.byUsername(username); count++) username = `${wanted}-${count}`;
    return this.users.insert({ username, display_name: displayName }, NO_PASSWORD);
  }

  private recognise(user: User, { issuer, subject, verifiedEmail }: Person): Promise<void> {
    return this.store.update(user.id, {
      companyIssuer: issuer,
      companySubject: subject,
      ekuaibaoStaff: user.ekuaibaoStaff ?? verifiedEmail ?? null,
    });
  }
}
