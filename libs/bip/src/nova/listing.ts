import { z } from 'zod';
import { ifUnavailable } from './failures.js';
import { type Applied, encodeFilters } from './filters.js';
import type { NovaClient, Parameters } from './nova.client.js';
import type { Scan, Site } from './portal.js';
import { type Limits, type Page, readPages } from './read-pages.js';
import { readPaging, readRows } from './read-rows.js';
import { withRelated } from './relations.js';
import { parsed } from './wire.js';

export interface Request {
  search?: string;
  applied: Applied[];
}

/** With the size that was asked for, which the other pages must ask for too. */
type FirstPage = Page & { perPage: number };

/** Tried where a site does not tell its page sizes. It is the largest of Nova's own. */
const USUAL_SIZE = 100;

const countSchema = z.object({ count: z.coerce.number().int().min(0) });

/** The pages of one resource, at the largest size that it allows. It lives as long as one question. */
export class Listing {
  private size: number;
  private canCount = true;
  private readonly firstPages = new Map<string, FirstPage>();

  constructor(
    private readonly client: NovaClient,
    readonly site: Site,
    private readonly resource: string,
  ) {
    const sizes = site.resources.find(({ key }) => key === resource)?.pageSizes ?? [];
    this.size = sizes.length > 0 ? Math.max(...sizes) : USUAL_SIZE;
  }

  /** Read once, for whichever of the fields, a count and a scan want it. */
  async firstPage(request: Request = { applied: [] }): Promise<FirstPage> {
    const key = JSON.stringify(this.parameters(request));
    const known = this.firstPages.get(key);
    if (known) return known;

    const read = async (perPage: number): Promise<FirstPage> => ({
      ...(await this.page(request, 1, perPage)),
      perPage,
    });
    let page = await read(this.size);
    // A list may name a larger page size than the site did.
    if (this.size !== page.perPage && page.rows.length < Math.min(this.size, page.total ?? Infinity))
      page = await read(this.size);
    this.firstPages.set(key, page);
    return page;
  }

  /** Undefined unless this question has read it already. */
  knownTotal(request: Request): number | undefined {
    return this.firstPages.get(JSON.stringify(this.parameters(request)))?.total;
  }

  async allPages(request: Request, limits: Limits): Promise<Scan> {
    const first = await this.firstPage(request);
    return readPages(first, (number) => this.page(request, number, first.perPage), limits);
  }

  private async page(request: Request, number: number, perPage: number): Promise<Page> {
    const { fields, rows, sizes, total, hasMore } = await this.client.api(
      [this.resource],
      { ...this.parameters(request), perPage, page: number },
      (json) => ({ ...readRows(json, this.site.timeZone), ...readPaging(json) }),
    );
    if (sizes.length > 0) this.size = Math.max(...sizes);
    const isWhole = number === 1 && (hasMore === false || rows.length === 0);
    return {
      fields: fields.map((field) => withRelated(this.site, this.resource, field)),
      rows,
      hasMore,
      total: total ?? (isWhole ? rows.length : await this.count(request)),
    };
  }

  private async count(request: Request): Promise<number | undefined> {
    if (!this.canCount) return undefined;
    const total = await this.client
      .api([this.resource, 'count'], this.parameters(request), (json) => parsed(countSchema, json).count)
      .catch(ifUnavailable(undefined));
    this.canCount &&= total !== undefined;
    return total;
  }

  private parameters({ search, applied }: Request): Parameters {
    return { search, filters: encodeFilters(applied, this.site.majorVersion) };
  }
}
