import { countTokensAtMost } from '@app/llm';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { digest } from '../cache/digest.js';
import type { Keys } from './keys.js';
import { Scrubber } from './scrubber.service.js';

const MAX_CHARACTERS = 32_000_000;

/** A rendering as it would leave: without secrets, and counted together with its own key. */
export interface Piece {
  keys: Keys;
  value: unknown;
  tokens: number;
}

/** Keeps pieces by their content, so that after an edit only what changed is searched and counted again. */
@Injectable()
export class Pieces {
  private readonly known = new LRUCache<string, Piece>({ max: 50_000, maxSize: MAX_CHARACTERS });

  constructor(private readonly scrubber: Scrubber) {}

  async of(place: Keys, json: string): Promise<Piece> {
    const id = digest(JSON.stringify(place) + json);
    let piece = this.known.get(id);
    if (!piece) {
      const keys = await this.scrubber.keys(place);
      const value = await this.scrubber.value(JSON.parse(json), place);
      const name = typeof keys.at(-1) === 'string' ? `${JSON.stringify(keys.at(-1))}:` : '';
      piece = { keys, value, tokens: countTokensAtMost(`${name}${JSON.stringify(value)},`) };
      this.known.set(id, piece, { size: json.length });
    }
    return piece;
  }
}
