import { isNumber, mentions, type Test, testOf } from './conditions.js';
import { ifUnavailable, unusableField } from './failures.js';
import { type Applied, applicable, contrary, inOddCase, NO_SUCH_VALUE } from './filters.js';
import type { Listing, Request } from './listing.js';
import type { Condition, Filter, Query, Scan } from './portal.js';
import type { Limits } from './read-pages.js';
import type { Rows } from './read-rows.js';

/** Two totals this close may differ only because rows came or went between the requests. */
const DRIFT = 3;
const ONE_WORD = /^[\w.@-]+$/;

/** One query on one list. Nova ignores a filter in silence, so none is believed without evidence. */
export class Selection {
  private readonly request: Request;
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
    this.request = {
      search: isSearched ? phrase : undefined,
      applied: applicable(query.conditions, filters, timeZone),
    };
    this.ownSearch = !isSearched || /[%_]/.test(phrase ?? '') ? phrase : undefined;
  }

  /** A page whose rows all match proves nothing, since the newest rows are often alike. So each filter is tried out. */
  async count(): Promise<number | null> {
    const { applied, search } = this.request;
    if (this.ownSearch || applied.length < this.query.conditions.length) return null;
    const { total, ...page } = await this.listing.firstPage(this.request);
    if (total === undefined || (await this.doubtful(page)).length > 0) return null;
    if (total === 0) return 0;

    const meets = await this.test(page);
    if (page.rows.length === total) return page.rows.filter(meets).length;
    const isScanCheaper = applied.length > 2 && total <= applied.length * page.rows.length;
    if (isScanCheaper || !page.rows.every(meets) || (search && !(await this.searchWorks()))) return null;
    for (const one of applied) if (!(await this.works(one))) return null;
    return total;
  }

  async scan(limits: Limits): Promise<Scan> {
    const first = await this.listing.firstPage(this.request);
    const { fields } = first.rows.length > 0 ? first : await this.listing.firstPage();
    let doubtful = await this.doubtful(first);
    if (doubtful.length === 0) {
      // Before the other pages, since a field that is missing here fails the query.
      await this.test({ fields, rows: [] });
      const found = await this.listing.allPages(this.request, limits);
      if (found.rows.length === 0) return { ...found, fields };
      doubtful = await this.doubtful(found);
      if (doubtful.length === 0) return { ...found, rows: found.rows.filter(await this.test(found)) };
    }
    const trusted = this.filters.filter((filter) => !doubtful.some((one) => one.filter === filter));
    return new Selection(this.listing, this.query, trusted).scan(limits);
  }

  /** Filters that may have kept back rows that meet the conditions. */
  private async doubtful(found: Rows): Promise<Applied[]> {
    const doubtful: Applied[] = [];
    for (const applied of this.request.applied) {
      if (applied.filter.isCoded) {
        const test = this.shownTest(applied.condition, found);
        if (!test || !found.rows.every(test)) doubtful.push(applied);
      } else if (found.rows.length === 0 && (await this.mayMiss(applied))) doubtful.push(applied);
    }
    return doubtful;
  }

  /** The portal's database may tell cases and spaces apart, which a question does not. A listed value shows if it does. */
  private async mayMiss(applied: Applied): Promise<boolean> {
    const { filter, value } = applied;
    const { name, type, options } = filter.field;
    if (typeof value !== 'string' || type === 'relation' || options || !/\p{L}/u.test(value)) return false;
    const { fields, rows } = await this.listing.firstPage();
    if (!fields.some((field) => field.name === name)) return false;

    const listed = rows
      .map(({ cells, keys }) => String(keys[name] ?? cells[name] ?? ''))
      .find((text) => inOddCase(text) !== text);
    if (!listed || !ONE_WORD.test(value)) return true;
    return (
      (await this.listing.firstPage({ applied: [{ ...applied, value: inOddCase(listed) }] })).total === 0
    );
  }

  /** What the rows do not show rests on the portal's filter or search alone, which is therefore tried out. */
  private async test(found: Rows): Promise<Test> {
    const { search, applied } = this.request;
    const tests = this.ownSearch ? [mentions(this.ownSearch)] : [];
    if (search && !found.rows.every(mentions(search)) && !(await this.searchWorks()))
      tests.push(mentions(search));

    for (const condition of this.query.conditions) {
      const test = this.shownTest(condition, found);
      const own = applied.find((one) => one.condition === condition);
      if (test) tests.push(test);
      else if (found.fields.length > 0 && !(own && (await this.works(own)))) {
        const shown = found.fields.map(({ name }) => name).filter((name) => name !== condition.field);
        throw unusableField(this.query.resource, condition.field, shown);
      }
    }
    return (row) => tests.every((test) => test(row));
  }

  /** A filter works if the list is known to be longer without it, or if it finds nothing for a value that no row has. */
  private async works(applied: Applied): Promise<boolean> {
    const { listing, request } = this;
    const { total = Infinity, rows } = await listing.firstPage(request);
    const others = request.applied.filter((one) => one !== applied);
    if (total === 0 || (listing.knownTotal({ ...request, applied: others }) ?? 0) > total + DRIFT)
      return true;

    const instead = request.applied.map((one) => (one === applied ? contrary(one) : one));
    const other = await listing.firstPage({ ...request, applied: instead }).catch(ifUnavailable(undefined));
    if (!other) return false;
    if (applied.filter.field.type !== 'boolean') return other.total === 0;
    return !other.rows.some(({ id }) => rows.some((row) => row.id === id));
  }

  private async searchWorks(): Promise<boolean> {
    return (await this.listing.firstPage({ ...this.request, search: NO_SUCH_VALUE })).total === 0;
  }

  /** Undefined where the rows lack the field, or show a name where the condition has an id. */
  private shownTest(condition: Condition, { fields, rows }: Rows): Test | undefined {
    const { timeZone } = this.listing.site;
    const field = fields.find(({ name }) => name === condition.field);
    if (!field) {
      if (condition.field !== 'id') return undefined;
      // Every row has an id, also where the list does not show it.
      const test = testOf(condition, { name: 'id', label: 'ID', type: 'text' }, timeZone);
      return (row) => test({ ...row, cells: { id: row.id } });
    }
    if (field.type !== 'text' || !('is' in condition || 'isNot' in condition))
      return testOf(condition, field, timeZone);

    const values = 'is' in condition ? condition.is : condition.isNot;
    const offered = this.filters.find((filter) => filter.field.name === field.name)?.field;
    const held = rows.flatMap(({ cells, keys }) => keys[field.name] ?? cells[field.name] ?? []).map(String);
    const areIds = Boolean(offered?.related ?? field.related);
    if (areIds && held.length > 0 && !held.some((text) => isNumber(text) || values.includes(text)))
      return undefined;
    // A plain text may be the label of a filter's choice.
    const labels = offered?.options?.filter(({ value }) => values.includes(value)).map(({ label }) => label);
    const texts = [...values, ...(labels ?? [])];
    return testOf(
      { field: field.name, ...('is' in condition ? { is: texts } : { isNot: texts }) },
      field,
      timeZone,
    );
  }
}
