import type { Caller, ContextChange } from '@app/core';
import { Injectable } from '@nestjs/common';
import { defer, type Observable } from 'rxjs';
import { Providers } from '../gathering/providers.service.js';
import { Permissions } from '../permissions/permissions.service.js';
import { nothingToWatch } from './subscription-errors.js';

/** What a caller may hear of a provider's changes, for subscriptions and for MCP. */
@Injectable()
export class Changes {
  constructor(
    private readonly permissions: Permissions,
    private readonly providers: Providers,
  ) {}

  /** The provider has started by the time this returns, so no later change is missed. */
  async of(type: string, caller: Caller): Promise<Observable<ContextChange>> {
    await this.permissions.require(caller, [type]);
    const provider = this.providers.named(type);
    if (!provider.changes) throw nothingToWatch([type]);
    return this.providers.call(provider, () => Promise.resolve(defer(() => provider.changes!(caller))));
  }

  /** No events stands for all. */
  hasAny(type: string, events: string[]): boolean {
    const offered = this.providers.named(type).capabilities.events ?? [];
    return offered.some((event) => events.length === 0 || events.includes(event));
  }
}
