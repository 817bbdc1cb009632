import { mentions, type Test, testOf } from './conditions.js';
import { unusableField } from './failures.js';
import { type Applied, applicable, contrary } from './filters.js';
import type { Listing, Request } from './listing.js';
import type { Condition, Field, Filter, Query, Row, Scan } from './portal.js';
import { type Page, readPages } from './read-pages.js';

type Limits = Parameters<typeof readPages>[2];

/** Two totals this close may differ only because rows came or went between the requests. */
const DRIFT = 3;

/** One query on one list. Nova ignores a filter in silence, so none is believed without evidence. */
export class Selection {
  private readonly request: Request;
  private readonly conditions: Condition[];
  /** A phrase that the portal would take for no search, or for wildcards. */
  private readonly ownSearch?: string;

  constructor(
    private readonly listing: Listing,
    private readonly query: Query,
    private readonly filters: Filter[],
  ) {
    const { resources, timeZone } = listing.site;
    const phrase = query.search?.trim() || undefined;
    const isSearched =
      phrase !== '0' && resources.find(({ key }) => key === query.resource)?.searchable !== false;
    this.conditions = query.conditions;
    this.request = {
      search: isSearched ? phrase : undefined,
      applied: applicable(query.conditions, filters, timeZone),
    };
    this.ownSearch = !isSearched || /[%_]/.test(phrase ?? '') ? phrase : undefined;
  }

  async count(): Promise<number | null> {
    const { applied } = this.request;
    if (this.ownSearch || applied.length < this.conditions.length) return null;
    const page = await this.listing.firstPage(this.request);
    if (this.doubtful(page).length > 0) return null;
    if (page.total === 0) return 0;

    const meets = await this.test(page);
    if (page.rows.length === page.total) return page.rows.filter(meets).length;
    return page.rows.every(meets) && (await this.allNarrowed(page)) ? page.total : null;
  }

  async scan(limits: Limits): Promise<Scan> {
    const { listing, request } = this;
    const first = await listing.firstPage(request);
    const shown = first.rows.length > 0 ? first : await listing.unfiltered();
    let doubtful = this.doubtful({ ...first, fields: shown.fields });
    if (doubtful.length === 0) {
      const meets = await this.test({ ...first, fields: shown.fields });
      const found = await readPages(first, (number) => listing.page(request, number, first.size), limits);
      const fields = found.fields.length > 0 ? found.fields : shown.fields;
      doubtful = this.doubtful({ ...found, fields });
      if (doubtful.length === 0) return { ...found, fields, rows: found.rows.filter(meets) };
    }
    const trusted = this.filters.filter((filter) => !doubtful.some((one) => one.filter === filter));
    return new Selection(listing, this.query, trusted).scan(limits);
  }

  /** Filters that may have kept back rows that meet the conditions. */
  private doubtful({ rows, fields }: Pick<Page, 'rows' | 'fields'>): Applied[] {
    return this.request.applied.filter(({ condition, filter, value }) => {
      const test = this.shownTest(condition, fields);
      if (filter.isCoded) return !test || !rows.every(test);
      // The portal's database may tell cases and spaces apart, which a question does not.
      const isFreeText =
        typeof value === 'string' && filter.field.type !== 'relation' && !filter.field.options;
      return (
        rows.length === 0 && isFreeText && /\p{L}/u.test(value) && (fields.length === 0 || test !== undefined)
      );
    });
  }

  /** A field that the list does not show rests on its filter alone, which is therefore tried out. */
  private async test({ fields, total }: Page): Promise<Test> {
    const tests = this.ownSearch ? [mentions(this.ownSearch)] : [];
    for (const condition of this.conditions) {
      const test = this.shownTest(condition, fields);
      const applied = this.request.applied.find((one) => one.condition === condition);
      if (test) tests.push(test);
      else if (fields.length > 0 && !(applied && (total === 0 || (await this.works(applied, total))))) {
        const shown = fields.map(({ name }) => name);
        throw unusableField(this.query.resource, condition.field, shown);
      }
    }
    return (row) => tests.every((test) => test(row));
  }

  private async works(applied: Applied, total: number): Promise<boolean> {
    const instead = this.request.applied.map((one) => (one === applied ? contrary(one) : one));
    const found = await this.listing.total({ ...this.request, applied: instead });
    return applied.filter.field.type === 'boolean' ? found !== total : found === 0;
  }

  /**
   * A page whose rows all match proves nothing, since the newest rows are often alike. A filter has worked if the
   * list is longer without it, or if it alone kept a row of the unfiltered list off this page.
   */
  private async allNarrowed(page: Page): Promise<boolean> {
    const checks = this.request.applied.flatMap((applied) => {
      const test = this.shownTest(applied.condition, page.fields);
      return test ? [{ applied, test }] : [];
    });
    if (checks.length === 0) return true;
    const whole = await this.listing.unfiltered(this.request.search);
    if (this.request.applied.length === 1) return whole.total > page.total + DRIFT;

    const passedOver = checks.length === this.request.applied.length ? skipped(whole.rows, page.rows) : [];
    for (const { applied, test } of checks) {
      const failsOnlyThis = (row: Row): boolean =>
        checks.every((one) => one.test(row) !== (one.test === test));
      if (passedOver.some(failsOnlyThis)) continue;
      const others = this.request.applied.filter((one) => one !== applied);
      if ((await this.listing.total({ ...this.request, applied: others })) <= page.total + DRIFT)
        return false;
    }
    return true;
  }

  private shownTest(condition: Condition, fields: Field[]): Test | undefined {
    const field = fields.find(({ name }) => name === condition.field);
    const { timeZone } = this.listing.site;
    if (field || condition.field !== 'id') return field && testOf(condition, field, timeZone);
    // Every row has an id, also where the list does not show it.
    const test = testOf(condition, { name: 'id', label: 'ID', type: 'text' }, timeZone);
    return (row) => test({ ...row, cells: { id: row.id } });
  }
}

/** The rows that would be on a page, had it not been filtered. Known only in Nova's usual order, by falling id. */
function skipped(candidates: Row[], page: Row[]): Row[] {
  const ids = page.map(({ id }) => Number(id));
  if (!ids.every((id, n) => n === 0 || id < ids[n - 1]!)) return [];
  return candidates.filter(({ id }) => Number(id) > ids.at(-1)! && !ids.includes(Number(id)));
}
