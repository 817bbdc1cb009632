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
  readonly title = { en: 'College portal', zh: '校园门户' };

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
      yield { status: 'skipped', text: { en: 'BIP_BASE_URL is not set.', zh: '未设置 BIP_BASE_URL。' } };
      return;
    }
    const { host, hostname, protocol } = new URL(origin);
    yield (await this.asksForLogin())
      ? {
          status: 'ok',
          text: { en: `${host} answers, and asks for a login.`, zh: `${host} 已应答，并要求登录。` },
        }
      : {
          status: 'warning',
          text: { en: `${host} shows its pages with no login.`, zh: `${host} 无需登录就显示页面。` },
        };
    if (protocol === 'http:' && !['localhost', '127.0.0.1', '[::1]'].includes(hostname))
      yield {
        status: 'warning',
        text: {
          en: 'BIP_BASE_URL is not https, so logins travel unencrypted.',
          zh: 'BIP_BASE_URL 不是 https，登录信息会以明文传输。',
        },
      };

    const connections = await this.store.all();
    const readable = connections.filter((connection) => connection !== undefined);
    const expired = readable.filter(({ expired }) => expired).length;
    yield {
      status: 'ok',
      text: {
        en: `Stored logins: ${readable.length}, of which ${expired} known to have expired.`,
        zh: `已保存 ${readable.length} 个登录，其中 ${expired} 个已知过期。`,
      },
    };
    if (readable.length < connections.length) {
      yield {
        status: 'warning',
        text: {
          en: `Unreadable logins: ${connections.length - readable.length}. BIP_BASE_URL or bip.key in DATA_DIR has changed, so their users must reconnect.`,
          zh: `有 ${connections.length - readable.length} 个登录无法读取。BIP_BASE_URL 或 DATA_DIR 中的 bip.key 已改变，这些用户需要重新连接。`,
        },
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
