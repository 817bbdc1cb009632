import { dictionaryWords } from '@app/language';
import { Injectable } from '@nestjs/common';
import { ifRefused } from '../api/failures.js';
import { LookupsApi } from '../api/lookups.client.js';
import type { City } from '../api/rows.js';
import { Atlas, isGoneTo } from './atlas.js';
import { Copies, type Lookup } from './copies.service.js';
import type { Entry, Match, Mention } from './directory.js';

const MOST_SEARCHES = 8;

/**
 * The whole tree is read at once, so that a sentence costs no call. Whether every tenant answers a search with no
 * name is unconfirmed: where one does not, cities are searched for by name.
 */
@Injectable()
export class Cities {
  readonly whole: Lookup<City[]> = { key: 'cities', load: () => this.api.cities('').catch(ifRefused([])) };
  private readonly atlases = new WeakMap<City[], Atlas>();

  constructor(
    private readonly api: LookupsApi,
    private readonly copies: Copies,
  ) {}

  async match(words: string): Promise<Match> {
    return (await this.atlas(() => [words.trim()])).match(words);
  }

  async mentions(sentence: string): Promise<Mention[]> {
    return (await this.atlas(() => likelyPlaces(sentence))).mentions(sentence);
  }

  async byId(id: string): Promise<Entry | undefined> {
    const listed = (await this.atlas(() => [])).byId(id);
    if (listed) return listed;
    const load = (): Promise<City[]> => this.api.city(id).then((city) => [city], ifRefused([]));
    return new Atlas(await this.copies.value({ key: `city:${id}`, load })).byId(id);
  }

  private async atlas(names: () => string[]): Promise<Atlas> {
    const tree = await this.copies.value(this.whole);
    if (!tree.some(({ children }) => children.length > 0)) {
      const searches = [...new Set(names())].filter(Boolean).slice(0, MOST_SEARCHES);
      return new Atlas(merged((await Promise.all(searches.map((name) => this.search(name)))).flat()));
    }
    if (!this.atlases.has(tree)) this.atlases.set(tree, new Atlas(tree));
    return this.atlases.get(tree)!;
  }

  private search(name: string): Promise<City[]> {
    return this.copies.value({
      key: `cities:${name}`,
      load: () => this.api.cities(name).catch(ifRefused([])),
    });
  }
}

function likelyPlaces(sentence: string): string[] {
  let end = 0;
  return dictionaryWords(sentence).flatMap(({ word, isPlace }) => {
    const before = sentence.slice(0, end);
    end += word.length;
    const isLikely = isPlace || /[到在从]$/.test(before) || isGoneTo(before, sentence.slice(end));
    return word.length > 1 && isLikely ? word : [];
  });
}

/** Two searches may return branches of the same province. */
function merged(places: City[]): City[] {
  return [...new Map(places.map((place) => [place.id, place])).values()].map((place) => ({
    ...place,
    children: merged(places.flatMap(({ id, children }) => (id === place.id ? children : []))),
  }));
}
