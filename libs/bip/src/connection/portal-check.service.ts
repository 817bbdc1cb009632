import { Settings } from '@app/config';
import { type Check, CheckRegistry, type Finding } from '@app/core';
import { Injectable } from '@nestjs/common';
import { Nova } from '../nova/nova.service.js';
import { isRefusal } from './connection-errors.js';
import { ConnectionsStore } from './connections.store.js';

/** What `atrium doctor` finds out about the portal. It uses nobody's login. */
@Injectable()
export class PortalCheck implements Check {
  readonly name = 'bip';

  constructor(
    registry: CheckRegistry,
    private readonly settings: Settings,
    private readonly nova: Nova,
    private readonly store: ConnectionsStore,
  ) {
    registry.register(this);
  }

  async *run(): AsyncIterable<Finding> {
    const { origin } = this.settings.bip;
    if (!origin) {
      yield { status: 'skipped', text: 'BIP_BASE_URL is not set.' };
      return;
    }
    const { host, hostname, protocol } = new URL(origin);
    yield (await this.asksForLogin())
      ? { status: 'ok', text: `${host} answers, and asks for a login.` }
      : { status: 'warning', text: `${host} shows its pages with no login.` };
    if (protocol === 'http:' && !['localhost', '127.0.0.1', '[::1]'].includes(hostname))
      yield { status: 'warning', text: 'BIP_BASE_URL is not https, so logins travel unencrypted.' };

    const connections = await this.store.all();
    const readable = connections.filter((connection) => connection !== undefined);
    const expired = readable.filter(({ expired }) => expired).length;
    yield {
      status: 'ok',
      text: `Stored logins: ${readable.length}, of which ${expired} known to have expired.`,
    };
    if (readable.length < connections.length) {
      yield {
        status: 'warning',
        text: `Unreadable logins: ${connections.length - readable.length}. BIP_BASE_URL or bip.key in DATA_DIR has changed, so their users must reconnect.`,
      };
    }
  }

  private async asksForLogin(): Promise<boolean> {
    const ignore = (): Promise<void> => Promise.resolve();
    try {
      await this.nova
        .portalFor({ cacheKey: 'doctor', cookieHeader: () => '', rotate: ignore, expire: ignore })
        .site();
      return false;
    } catch (error) {
      if (isRefusal(error)) return true;
      throw error;
    }
  }
}
