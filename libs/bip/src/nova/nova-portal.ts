import type { Settings } from '@app/config';
import type { Network } from '@app/network';
import type { LRUCache } from 'lru-cache';
import { ifUnavailable, notOnPortal } from './failures.js';
import { readFilters } from './filters.js';
import { findSite } from './find-site.js';
import { Listing } from './listing.js';
import type { Login } from './login.js';
import { NovaClient } from './nova.client.js';
import type { Field, Filter, Portal, Query, Row, Scan, Site } from './portal.js';
import { mergeFields, readRows } from './read-rows.js';
import { withRelated } from './relations.js';
import { Selection } from './selection.js';
import { ifFresh, lookAround, type Survey } from './survey.js';

export type Options = Settings['bip'] & { origin: string; network: Network };

/** Nova's own routes, where an id would stand. */
const NOT_IDS = ['actions', 'cards', 'count', 'filters', 'lenses', 'search'];

export const cachePrefix = (cacheKey: string): string => JSON.stringify(cacheKey);

/** Made for one question. What is worth keeping longer goes into `cache`, under the login's key. */
export class NovaPortal implements Portal {
  private readonly client: NovaClient;
  private readonly listings = new Map<string, Listing>();
  private readonly learned: Survey['entries'] = {};
  private ownSite?: Promise<Site>;

  constructor(
    private readonly options: Options,
    private readonly cache: LRUCache<string, object>,
    private readonly login: Login,
    signal?: AbortSignal,
  ) {
    this.client = new NovaClient(options, login, signal);
  }

  async site(): Promise<Site> {
    return this.login.site ?? (this.ownSite ??= findSite(this.client, this.options.novaPath));
  }

  async survey(): Promise<Survey> {
    await lookAround(this, this.options.concurrency);
    // An empty list of filters may stand for a failure that will pass.
    const entries = Object.entries(this.learned).filter(
      ([, value]) => !Array.isArray(value) || value.length > 0,
    );
    return { at: Date.now(), entries: Object.fromEntries(entries) };
  }

  async filterableFields(resource: string): Promise<Field[]> {
    const filters = await this.filters(resource);
    return filters.filter(({ isCoded }) => !isCoded).map(({ field }) => field);
  }

  async fields(resource: string): Promise<Field[]> {
    const listed = await this.cached(
      `fields/${resource}`,
      async () => (await (await this.listing(resource)).firstPage()).fields,
      (fields) => fields.length > 0,
    );
    return mergeFields([...listed, ...(await this.filterableFields(resource))]);
  }

  async count(query: Query): Promise<number | null> {
    return (await this.select(query)).count();
  }

  async scan(query: Query, maxRows = Infinity): Promise<Scan> {
    const limits = { ...this.options, maxRows: Math.min(maxRows, this.options.maxRows) };
    return (await this.select(query)).scan(limits);
  }

  directory(resource: string): Promise<Scan> {
    const scan = (): Promise<Scan> => this.scan({ resource, conditions: [] });
    return this.cached(`directory/${resource}`, scan, ({ gap }) => !gap);
  }

  async detail(resource: string, id: string): Promise<{ fields: Field[]; row: Row }> {
    const missing = notOnPortal(`/nova-api/${resource}/${id}`);
    if (NOT_IDS.includes(id)) throw missing;
    const site = await this.site();
    const { fields, rows } = await this.client.api([resource, id], {}, (json) =>
      readRows(json, site.timeZone),
    );
    // MySQL finds row 12 for the id "12abc".
    const row = rows.find((one) => one.id.toLowerCase() === id.toLowerCase());
    if (!row) throw missing;
    return { fields: fields.map((field) => withRelated(site, resource, field)), row };
  }

  pageUrl(resource: string, id?: string): string {
    const path = (id === undefined ? [resource] : [resource, id]).map(encodeURIComponent).join('/');
    return `${this.options.origin}${this.options.novaPath}/resources/${path}`;
  }

  /** Where the portal does not tell them, none is used, and the rows are read instead. */
  private filters(resource: string): Promise<Filter[]> {
    return this.cached(`filters/${resource}`, () =>
      this.client.api([resource, 'filters'], {}, readFilters).catch(ifUnavailable([])),
    );
  }

  private async select(query: Query): Promise<Selection> {
    const filters = query.conditions.length > 0 ? await this.filters(query.resource) : [];
    return new Selection(await this.listing(query.resource), query, filters);
  }

  private async listing(resource: string): Promise<Listing> {
    const site = await this.site();
    if (!this.listings.has(resource)) this.listings.set(resource, new Listing(this.client, site, resource));
    return this.listings.get(resource)!;
  }

  private async cached<Value extends object>(
    name: string,
    load: () => Promise<Value>,
    isWorthKeeping: (value: Value) => boolean = () => true,
  ): Promise<Value> {
    const key = cachePrefix(this.login.cacheKey) + name;
    const known = (this.cache.get(key) ?? ifFresh(this.login.survey)?.entries[name]) as Value | undefined;
    if (known) return known;
    const value = await load();
    if (isWorthKeeping(value)) this.cache.set(key, (this.learned[name] = value));
    return value;
  }
}
