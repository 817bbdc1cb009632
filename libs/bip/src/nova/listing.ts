import { z } from 'zod';
import { type Applied, encodeFilters } from './filters.js';
import type { NovaClient, Parameters } from './nova.client.js';
import type { Site } from './portal.js';
import type { Page } from './read-pages.js';
import { readPaging, readRows } from './read-rows.js';
import { parsed } from './wire.js';

export interface Request {
  search?: string;
  applied: Applied[];
}

/** Tried where a site does not tell its page sizes. It is the largest of Nova's own. */
const USUAL_SIZE = 100;

const countSchema = z.object({ count: z.coerce.number().int().min(0) });

/** The pages of one resource, at the largest size that it allows. */
export class Listing {
  private size: number;
  private sample?: Page;

  constructor(
    private readonly client: NovaClient,
    readonly site: Site,
    readonly resource: string,
  ) {
    const sizes = site.resources.find(({ key }) => key === resource)?.pageSizes ?? [];
    this.size = sizes.length > 0 ? Math.max(...sizes) : USUAL_SIZE;
  }

  /** A list may name a larger page size than the site did. */
  async firstPage(request: Request): Promise<Page> {
    const asked = this.size;
    const page = await this.page(request, 1, asked);
    const canGrow = this.size !== asked && page.size < Math.min(this.size, page.total);
    return canGrow ? this.page(request, 1, this.size) : page;
  }

  /** The first page with no filter. It is read once, for its fields and to hold filtered pages against. */
  async unfiltered(search?: string): Promise<Page> {
    if (search) return this.firstPage({ search, applied: [] });
    return (this.sample ??= await this.firstPage({ applied: [] }));
  }

  async page(request: Request, number: number, perPage: number): Promise<Page> {
    const { paging, ...found } = await this.client.api(
      [this.resource],
      { ...this.parameters(request), perPage, page: number },
      (json) => ({ ...readRows(json, this.site.timeZone), paging: readPaging(json) }),
    );
    if (paging.sizes.length > 0) this.size = Math.max(...paging.sizes);
    const isWhole = number === 1 && !paging.hasMore && found.rows.length < (paging.size ?? perPage);
    const total = paging.total ?? (isWhole ? found.rows.length : await this.total(request));
    return { ...found, total, size: paging.size ?? (found.rows.length || perPage) };
  }

  total(request: Request): Promise<number> {
    const read = (json: unknown): number => parsed(countSchema, json).count;
    return this.client.api([this.resource, 'count'], this.parameters(request), read);
  }

  private parameters({ search, applied }: Request): Parameters {
    return { search, filters: encodeFilters(applied, this.site.majorVersion) };
  }
}
