import type { Settings } from '@app/config';
import type { LRUCache } from 'lru-cache';
import { isOfKind, notOnPortal } from './failures.js';
import { readFilters } from './filters.js';
import { Listing } from './listing.js';
import type { Login } from './login.js';
import { NovaClient } from './nova.client.js';
import type { Field, Filter, Portal, Query, Row, Scan, Site } from './portal.js';
import { mergeFields, readRows } from './read-rows.js';
import { readSite } from './read-site.js';
import { Selection } from './selection.js';

export type Options = Settings['bip'] & { origin: string };

/**
 * A count by department takes the list of departments, the filtered page and the page that shows that the filter
 * worked. So the filters of these two are read beforehand, and are stored with the connection.
 */
const COUNTED_BY_DEPARTMENT = ['students', 'faculties'];
/** Nova's own routes, where an id would stand. */
const NOT_IDS = ['actions', 'cards', 'count', 'filters', 'lenses', 'search'];

export const cachePrefix = (cacheKey: string): string => JSON.stringify(cacheKey);

/** Made for one question. What is worth keeping longer goes into `cache`, under the login's key. */
export class NovaPortal implements Portal {
  private readonly client: NovaClient;
  private readonly listings = new Map<string, Listing>();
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
    return this.login.site ?? (this.ownSite ??= this.discover());
  }

  async filterableFields(resource: string): Promise<Field[]> {
    const filters = await this.filters(resource);
    return filters.filter(({ isCoded }) => !isCoded).map(({ field }) => field);
  }

  async fields(resource: string): Promise<Field[]> {
    const listed = await this.cached(
      ['fields', resource],
      async () => (await (await this.listing(resource)).unfiltered()).fields,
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
    return this.cached(['directory', resource], scan, ({ gap }) => !gap);
  }

  async detail(resource: string, id: string): Promise<{ fields: Field[]; row: Row }> {
    const missing = notOnPortal(`/nova-api/${resource}/${id}`);
    if (NOT_IDS.includes(id)) throw missing;
    const { timeZone } = await this.site();
    const { fields, rows } = await this.client.api([resource, id], {}, (json) => readRows(json, timeZone));
    // MySQL finds row 12 for the id "12abc".
    const row = rows.find((one) => one.id.toLowerCase() === id.toLowerCase());
    if (!row) throw missing;
    return { fields, row };
  }

  pageUrl(resource: string, id?: string): string {
    const path = (id === undefined ? [resource] : [resource, id]).map(encodeURIComponent).join('/');
    return `${this.options.origin}${this.options.novaPath}/resources/${path}`;
  }

  private async discover(): Promise<Site> {
    const site = await this.client.page(`${this.options.novaPath}/dashboards/main`, readSite);
    for (const resource of site.resources.filter(({ key }) => COUNTED_BY_DEPARTMENT.includes(key))) {
      resource.filters = await this.client
        .api([resource.key, 'filters'], {}, readFilters)
        .catch((error: unknown) => {
          if (isOfKind(error, 'forbidden', 'not_found', 'outside_failure', 'too_fast')) return undefined;
          throw error;
        });
    }
    return site;
  }

  private async filters(resource: string): Promise<Filter[]> {
    const stored = (await this.site()).resources.find(({ key }) => key === resource)?.filters;
    return (
      stored ??
      this.cached(['filters', resource], () => this.client.api([resource, 'filters'], {}, readFilters))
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
    name: string[],
    load: () => Promise<Value>,
    isWorthKeeping: (value: Value) => boolean = () => true,
  ): Promise<Value> {
    const key = cachePrefix(this.login.cacheKey) + name.join('/');
    const known = this.cache.get(key) as Value | undefined;
    if (known) return known;
    const value = await load();
    if (isWorthKeeping(value)) this.cache.set(key, value);
    return value;
  }
}
