import { createHash } from 'node:crypto';
import { Settings } from '@app/config';
import { StoredValues } from '@app/database';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Unreachable } from '../api/failures.js';

export interface Copy<Value> {
  value: Value;
  /** Ekuaibao could not be reached, and this is what it said last. */
  stale: boolean;
}

/** Something to read from Ekuaibao. What `load` returns must survive JSON. */
export interface Lookup<Value> {
  key: string;
  load: () => Promise<Value>;
}

const SHORTEST_PAUSE_MS = 1000;

/** What was read from Ekuaibao: cached in memory, and stored in the database for when it is down. */
@Injectable()
export class Copies {
  private readonly cache: LRUCache<string, Promise<Copy<unknown>>>;
  /** Until then stored copies serve at once, so that a request does not wait out one timeout after another. */
  private downUntil = 0;
  /** So that a slow reply never replaces one that was asked for later. */
  private readonly latestLoads = new Map<string, Promise<unknown>>();

  constructor(
    private readonly settings: Settings,
    private readonly stored: StoredValues,
  ) {
    this.cache = new LRUCache({ max: 10_000, ttl: Math.ceil(settings.ekuaibao.cacheMs) });
  }

  get<Value>(lookup: Lookup<Value>): Promise<Copy<Value>> {
    const cached = this.cache.get(lookup.key);
    if (cached) return cached as Promise<Copy<Value>>;

    const copy = this.loadOrRecall(lookup);
    this.cache.set(lookup.key, copy);
    const keepFor = (ttl: number): void => {
      if (this.cache.peek(lookup.key) !== copy) return;
      if (ttl > 0) this.cache.set(lookup.key, copy, { ttl });
      else this.cache.delete(lookup.key);
    };
    copy.then(
      ({ stale }) => stale && keepFor(this.downUntil - Date.now()),
      () => keepFor(0),
    );
    return copy;
  }

  async value<Value>(lookup: Lookup<Value>): Promise<Value> {
    return (await this.get(lookup)).value;
  }

  /** Reads it anew, or fails: no stored copy stands in. */
  async refresh<Value>(lookup: Lookup<Value>): Promise<Value> {
    return (await this.load(lookup)).value;
  }

  /** Makes sure that there is a copy to fall back on, of whatever age. */
  async keep(lookup: Lookup<unknown>): Promise<void> {
    if (this.cache.has(lookup.key)) return;
    if ((await this.stored.get(this.storedName(lookup.key))) === undefined) await this.get(lookup);
  }

  /** Another company's keys never find this one's copies. */
  storedName(key: string): string {
    const named = JSON.stringify([this.settings.ekuaibao.tenant?.appKey, key]);
    return `ekuaibao:${createHash('sha256').update(named).digest('base64url')}`;
  }

  private async loadOrRecall<Value>(lookup: Lookup<Value>): Promise<Copy<Value>> {
    const started = Date.now();
    const recalled = started < this.downUntil && (await this.recall(lookup));
    if (recalled) return recalled;
    try {
      return await this.load(lookup);
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      this.downUntil = Date.now() + Math.max(SHORTEST_PAUSE_MS, 2 * (Date.now() - started));
      const copy = await this.recall(lookup);
      if (!copy) throw error;
      return copy;
    }
  }

  private async load<Value>({ key, load }: Lookup<Value>): Promise<Copy<Value>> {
    const loading = load();
    this.latestLoads.set(key, loading);
    try {
      const copy = { value: await loading, stale: false };
      if (this.latestLoads.get(key) === loading) {
        this.cache.set(key, Promise.resolve(copy));
        await this.stored.set(this.storedName(key), copy.value);
      }
      return copy;
    } finally {
      if (this.latestLoads.get(key) === loading) this.latestLoads.delete(key);
    }
  }

  private async recall<Value>({ key }: Lookup<Value>): Promise<Copy<Value> | undefined> {
    const value = await this.stored.get(this.storedName(key));
    return value === undefined ? undefined : { value: value as Value, stale: true };
  }
}
