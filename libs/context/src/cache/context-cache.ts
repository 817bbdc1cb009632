import { LRUCache } from 'lru-cache';
import { digest } from './digest.js';

const MAX_ENTRIES = 1000;
const MAX_CHARACTERS = 32_000_000;

/**
 * Nothing is ever deleted from it to invalidate it. A key holds the overlay's id and each provider's revision, so a
 * change leads to another key, in every process alike.
 */
export class ContextCache<Entry extends object> {
  private readonly entries = new LRUCache<string, Entry>({
    max: MAX_ENTRIES,
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (entry) => JSON.stringify(entry).length,
  });

  get(key: object): Entry | undefined {
    return this.entries.get(digest(JSON.stringify(key)));
  }

  set(key: object, entry: Entry, ttlSeconds: number): void {
    this.entries.set(digest(JSON.stringify(key)), entry, { ttl: Math.ceil(ttlSeconds * 1000) });
  }
}
