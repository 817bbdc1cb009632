import { Users } from '@app/accounts';
import { Audit } from '@app/audit';
import { type Caller, ContextProviderRegistry } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { Grants, Permission } from '../context.contract.js';
import { permissionDenied, unknownType } from '../protocol/context-errors.js';
import { GrantsStore } from './grants.store.js';

/** Each type of context has a permission of its name. They are read anew each time, so a change holds at once. */
@Injectable()
export class Permissions {
  constructor(
    private readonly registry: ContextProviderRegistry,
    private readonly database: Database,
    private readonly store: GrantsStore,
    private readonly users: Users,
    private readonly audit: Audit,
  ) {}

  /** Refuses a type that is unknown or not the caller's to read. Returns all that the caller holds. */
  async require({ userId }: Pick<Caller, 'userId'>, types: string[]): Promise<string[]> {
    const known = this.registry.all().map(({ name }) => name);
    refuseUnknown(types, known);
    const held = (await this.list(userId)).filter(({ granted }) => granted).map(({ name }) => name);
    const missing = types.filter((type) => !held.includes(type));
    if (missing.length > 0) throw permissionDenied(missing);
    return held;
  }

  /** Refuses a caller who may read no type at all. */
  async readableTypes({ userId }: Pick<Caller, 'userId'>): Promise<string[]> {
    const types = (await this.list(userId)).filter(({ name }) => this.registry.find(name));
    const readable = types.filter(({ granted }) => granted);
    if (readable.length === 0) throw permissionDenied(types.map(({ name }) => name));
    return readable.map(({ name }) => name);
  }

  async list(userId: number): Promise<Permission[]> {
    const { isAdmin } = await this.users.get(userId);
    const decided = new Map((await this.store.of(userId)).map((grant) => [grant.permission, grant.granted]));
    return this.registry
      .all()
      .flatMap(({ name, capabilities: { restricted, extraPermissions = [] } }) => [
        { name, restricted },
        ...extraPermissions.map((extra) => ({ name: extra, restricted: true })),
      ])
      .map(({ name, restricted }) => ({
        name,
        restricted,
        granted: isAdmin || (decided.get(name) ?? !restricted),
      }));
  }

  async set(userId: number, { grants }: Grants): Promise<Permission[]> {
    const known = (await this.list(userId)).map(({ name }) => name);
    refuseUnknown(Object.keys(grants), known);
    const { username } = await this.users.get(userId);
    await this.database.transaction(async () => {
      await this.store.set(
        Object.entries(grants).map(([permission, granted]) => ({ userId, permission, granted })),
      );
      await this.audit.record('user.permissions', { target: username, details: grants });
    });
    return this.list(userId);
  }
}

function refuseUnknown(names: string[], known: string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownType(unknown, known);
}
