import { Audit } from '@app/audit';
import type { Details } from '@app/audit/audit.contract.js';
import { notFound } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { accountDisabled, lastAdmin, usernameTaken } from './account-errors.js';
import type {
  ImportedUser,
  NewUser,
  Profile,
  ToggledUser,
  UserChange,
  UserView,
} from './accounts.contract.js';
import type { User } from './accounts.entity.js';
import { Credentials } from './credentials.service.js';
import { CredentialsStore } from './credentials.store.js';
import { LoginThrottle } from './login-throttle.service.js';
import { hashPassword, NO_PASSWORD, randomPassword } from './secrets.js';
import { UsersStore } from './users.store.js';

/** Without a password, one is made and returned. */
export type UserToAdd = Omit<NewUser, 'password'> & { password?: string };

export const profileOf = (user: User): Profile => ({
  id: user.id,
  username: user.username,
  display_name: user.displayName,
  is_admin: user.isAdmin,
  has_password: user.passwordHash !== NO_PASSWORD,
  company_sign_in: user.companySubject !== null,
});

/** A link by e-mail may have come from the company account, and so goes with it. */
export const linkWithoutCompanyAccount = ({ ekuaibaoStaff: link }: User): string | null =>
  link?.includes('@') ? null : link;

/** The portal sends a whole form, so only what differs counts. */
function changesTo(user: User, { password, ...fields }: UserChange): Details {
  const { displayName, isAdmin, ekuaibaoStaff } = user;
  const before: Details = {
    display_name: displayName,
    is_admin: isAdmin,
    ekuaibao_staff: ekuaibaoStaff === '' ? null : ekuaibaoStaff,
  };
  const changed = Object.entries(fields).filter(
    ([name, value]) => value !== undefined && value !== before[name],
  );
  return { ...Object.fromEntries(changed), ...(password && { new_password: true }) };
}

@Injectable()
export class Users {
  private stopWorkOf: ((userId: number) => Promise<void>) | undefined;

  constructor(
    private readonly database: Database,
    private readonly store: UsersStore,
    private readonly credentials: Credentials,
    private readonly credentialsStore: CredentialsStore,
    private readonly throttle: LoginThrottle,
    private readonly audit: Audit,
  ) {}

  async list(): Promise<UserView[]> {
    const online = await this.credentials.onlineUserIds();
    return (await this.store.all()).map((user) => ({
      ...profileOf(user),
      is_active: user.isActive,
      online: user.isActive && online.has(user.id),
      ekuaibao_staff: user.ekuaibaoStaff === '' ? null : user.ekuaibaoStaff,
    }));
  }

  async get(id: number): Promise<User> {
    const user = await this.store.byId(id);
    if (!user) throw notFound({ en: 'The user', zh: '该用户' });
    return user;
  }

  async confirmActive(id: number): Promise<void> {
    if (!(await this.get(id)).isActive) throw accountDisabled();
  }

  async idOf(username: string): Promise<number> {
    const user = await this.store.byUsername(username);
    if (!user) throw notFound({ en: `The user ${username}`, zh: `用户 ${username}` });
    return user.id;
  }

  async hasAdmin(): Promise<boolean> {
    return (await this.store.countActiveAdmins()) > 0;
  }

  async add(user: UserToAdd): Promise<ImportedUser> {
    const [added] = await this.addAll([user]);
    return added!;
  }

  /** Adds all of them or none. */
  async addAll(users: UserToAdd[]): Promise<ImportedUser[]> {
    const prepared: { user: UserToAdd; password: string; passwordHash: string }[] = [];
    for (const user of users) {
      const password = user.password ?? randomPassword();
      // One at a time, so that a long list leaves threads for logins and file reads.
      prepared.push({ user, password, passwordHash: await hashPassword(password) });
    }
    return this.database.transaction(async () => {
      const added: ImportedUser[] = [];
      for (const { user, password, passwordHash } of prepared) {
        const { id, username } = await this.insert(user, passwordHash);
        const details = {
          is_admin: user.is_admin ?? false,
          ekuaibao_staff: user.ekuaibao_staff ?? undefined,
        };
        await this.audit.record('user.add', { target: username, details });
        added.push(user.password ? { id, username } : { id, username, password });
      }
      return added;
    });
  }

  /** A new password ends every login, token and connected app of the user. */
  async change(id: number, change: UserChange): Promise<void> {
    const passwordHash = change.password && (await hashPassword(change.password));
    await this.keepingAnAdmin(id, async (user) => {
      const removesLink = change.ekuaibao_staff === null && user.ekuaibaoStaff !== null;
      await this.store.update(id, {
        passwordHash,
        displayName: change.display_name,
        isAdmin: change.is_admin,
        ekuaibaoStaff: removesLink ? '' : change.ekuaibao_staff,
      });
      const details = changesTo(user, change);
      if (Object.keys(details).length > 0)
        await this.audit.record('user.change', { target: user.username, details });
      if (!passwordHash) return;
      await this.credentialsStore.remove({ userId: id });
      await this.throttle.forgive(user.username);
    });
  }

  toggle(id: number): Promise<ToggledUser> {
    return this.keepingAnAdmin(id, async (user) => {
      await this.store.update(id, { isActive: !user.isActive });
      // While disabled, a login is kept so that it can be told why it is refused. It must not come back to life.
      if (!user.isActive) await this.credentialsStore.remove({ userId: id, kind: 'login' });
      await this.credentialsStore.remove({ userId: id, kind: 'app' });
      if (user.isActive) await this.stopWorkOf?.(id);
      await this.audit.record(user.isActive ? 'user.disable' : 'user.enable', { target: user.username });
      return { id, is_active: !user.isActive };
    });
  }

  /** `stopWorkOf` runs in the transaction that disables a user. */
  whenDisabled(stopWorkOf: (userId: number) => Promise<void>): void {
    this.stopWorkOf = stopWorkOf;
  }

  /** Also ends all of the user's access, since the company account may have made any of it. */
  detachCompanyAccount(id: number): Promise<void> {
    return this.database.transaction(async () => {
      const user = await this.get(id);
      if (user.companySubject === null) return;
      const ekuaibaoStaff = linkWithoutCompanyAccount(user);
      await this.store.update(id, { companyIssuer: null, companySubject: null, ekuaibaoStaff });
      await this.credentialsStore.remove({ userId: id });
      await this.audit.record('user.detach_company', { target: user.username });
    });
  }

  /** For a caller that is in a transaction, and so has hashed the password beforehand. */
  async insert(user: UserToAdd, passwordHash: string): Promise<User> {
    if (await this.store.byUsername(user.username)) throw usernameTaken(user.username);
    return this.store.add({
      username: user.username,
      displayName: user.display_name ?? user.username,
      passwordHash,
      isAdmin: user.is_admin ?? false,
      isActive: true,
      ekuaibaoStaff: user.ekuaibao_staff ?? null,
      companyIssuer: null,
      companySubject: null,
      createdAt: Date.now(),
    });
  }

  /** Applies a change to a user, and undoes it if it took away the last active admin. */
  private keepingAnAdmin<Result>(id: number, change: (user: User) => Promise<Result>): Promise<Result> {
    return this.database.transaction(async () => {
      await this.store.lockAdmins();
      const user = await this.get(id);
      const result = await change(user);
      if (user.isAdmin && !(await this.hasAdmin())) throw lastAdmin();
      return result;
    });
  }
}
