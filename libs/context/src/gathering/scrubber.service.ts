import { Settings } from '@app/config';
import { HIDDEN, redact } from '@app/journal';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { withoutSecrets } from '../secrets/without-secrets.js';
import { isContainer, type Keys } from './keys.js';

const SHORT = 200;

/** Takes the secrets out of every string in a JSON value, its keys included. */
@Injectable()
export class Scrubber {
  private readonly shortTexts = new LRUCache<string, Promise<string>>({ max: 20_000 });

  constructor(private readonly settings: Settings) {}

  /** `keys` is the value's place. Its last step names the file that a `content` is from. */
  value(value: unknown, keys: Keys): Promise<unknown> {
    const name = String(keys.at(-1));
    return this.walk(value, name, name);
  }

  keys(keys: Keys): Promise<Keys> {
    return Promise.all(keys.map(async (key) => (typeof key === 'string' ? this.text(key) : key)));
  }

  private async walk(value: unknown, name: string, file: string): Promise<unknown> {
    if (typeof value === 'string')
      return name === 'content' ? this.clean(value, file) : this.field(name, value);
    if (Array.isArray(value)) return Promise.all(value.map((entry) => this.walk(entry, name, file)));
    if (!isContainer(value)) return value;
    const entries: [string, unknown][] = [];
    for (const [key, entry] of Object.entries(value)) {
      entries.push([await this.text(key), await this.walk(entry, key, file)]);
    }
    return Object.fromEntries(entries);
  }

  /** A password looks like any word, and is known only by the name of its field. */
  private async field(name: string, value: string): Promise<string> {
    const clean = await this.text(value);
    if (clean !== value || value.length > SHORT) return clean;
    const quoted = JSON.stringify(value);
    return (await this.text(`${name}: ${quoted}`)).endsWith(quoted) ? value : HIDDEN;
  }

  text(text: string): Promise<string> {
    if (text.length > SHORT) return this.clean(text);
    const clean = this.shortTexts.get(text) ?? this.clean(text);
    this.shortTexts.set(text, clean);
    return clean;
  }

  private clean(text: string, file?: string): Promise<string> {
    return withoutSecrets(redact(text, this.settings.secrets), file);
  }
}
