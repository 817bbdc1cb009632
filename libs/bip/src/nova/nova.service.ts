import { Settings } from '@app/config';
import { Network } from '@app/network';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { notConfigured } from './failures.js';
import type { Login } from './login.js';
import { cachePrefix, NovaPortal } from './nova-portal.js';
import type { Portal } from './portal.js';
import type { Survey } from './survey.js';

const CACHE_MS = 10 * 60_000;
const CACHE_CHARACTERS = 50_000_000;
/** Connecting does not wait longer for what it can do without. */
const SURVEY_MS = 15_000;

@Injectable()
export class Nova {
  private readonly cache = new LRUCache<string, object>({
    ttl: CACHE_MS,
    maxSize: CACHE_CHARACTERS,
    sizeCalculation: (value, key) => key.length + JSON.stringify(value).length,
  });

  constructor(
    private readonly settings: Settings,
    private readonly network: Network,
  ) {}

  portalFor(login: Login, signal?: AbortSignal): Portal {
    return this.open(login, signal);
  }

  survey(login: Login): Promise<Survey> {
    return this.open(login, AbortSignal.timeout(SURVEY_MS)).survey();
  }

  forget(cacheKey: string): void {
    const prefix = cachePrefix(cacheKey);
    for (const key of [...this.cache.keys()]) if (key.startsWith(prefix)) this.cache.delete(key);
  }

  private open(login: Login, signal?: AbortSignal): NovaPortal {
    const { origin, ...options } = this.settings.bip;
    if (!origin) throw notConfigured();
    return new NovaPortal({ ...options, origin, network: this.network }, this.cache, login, signal);
  }
}
