import { Refusal } from './failures.js';
import { applyFilters, filtersOf } from './filters.js';
import { json } from './http.js';
import { RESOURCES, titleOf, URI_KEYS } from './resources/resources.js';
import { wireRow } from './wire-fields.js';
const RELATION_PAGE_SIZE = 5;
const HITS_PER_RESOURCE = 5;
/** `/nova-api`, as one student sees it in one request. */
export class Api {
  constructor(site, studentId, query) {
    this.site = site;
    this.studentId = studentId;
    this.query = query;
  }
  answer([name, part, ...rest]) {
    if (name === 'search') return json(this.searchEverywhere());
    const key = this.open(name);
    if (part === undefined) return json(this.list(key));
    if (part === 'count') return json({ count: this.matches(key).length });
    if (part === 'filters') return json(filtersOf(key, this.site.profile).map(({ offer }) => offer));
    if (part === 'search') {
      const resources = this.matches(key).map((row) => ({ display: this.title(key, row), value: row.id }));
      return json({ resources, softDeletes: false, withTrashed: false });
    }
    const row = this.row(key, part);
    if (rest.join('/') === 'download/proof' && row.proof) return { status: 200, body: 'A made-up proof.' };
    if (rest.length) throw new Refusal('not-found');
    const resource = wireRow(this.site, key, row, 'detail');
    return json({ title: resource.title, panels: [{ name: 'Details', component: 'panel' }], resource });
  }
  open(name) {
    const key = URI_KEYS.find((each) => each === name);
    if (!key) throw new Refusal('not-found');
    if (RESOURCES[key].forbidden) throw new Refusal('forbidden');
    return key;
  }
  /** Any row, also one that the list hides from this student. */
  row(key, id) {
    const row = this.site.find(key, id);
    if (!row) throw new Refusal('not-found');
    return row;
  }
  matches(key) {
    const { site, query } = this;
    const { owner } = RESOURCES[key];
    let rows = this.childrenIn(site.rowsOf(key), key);
    if (owner && !site.showsEveryonesRows) rows = rows.filter((row) => row[owner] === this.studentId);
    if (!site.ignoresFilters) rows = applyFilters(rows, key, site.profile, query.get('filters') ?? '');
    return this.ordered(this.searched(rows, key), key);
  }
  list(key) {
    const { site, query } = this;
    const rows = this.matches(key);
    const sizes = site.pageSizesOf(key);
    const size = query.get('viaRelationship')
      ? RELATION_PAGE_SIZE
      : (sizes.find((each) => String(each) === query.get('perPage')) ?? sizes[0] ?? 25);
    const page = /^[1-9]\d*$/.test(query.get('page') ?? '') ? Number(query.get('page')) : 1;
    const link = (to) => `${site.foreignOrigin}/nova-api/${key}?page=${to}`;
    const previous = page > 1 ? link(page - 1) : null;
    const next = page * size < rows.length ? link(page + 1) : null;
    return {
      label: RESOURCES[key].label,
      resources: rows.slice((page - 1) * size, page * size).map((row) => wireRow(site, key, row, 'list')),
      ...(site.profile === 5
        ? { prevPageUrl: previous, nextPageUrl: next, perPage: size }
        : { prev_page_url: previous, next_page_url: next, per_page: size, per_page_options: sizes }),
      total: rows.length,
      softDeletes: false,
      ...(site.profile > 3 && { polling: false, pollingInterval: 15_000, showPollingToggle: false }),
      sortable: true,
    };
  }
  childrenIn(rows, key) {
    const relationship = this.query.get('viaRelationship');
    if (!relationship) return rows;
    const parentKey = this.open(this.query.get('viaResource'));
    const { foreignKey } =
      RESOURCES[parentKey].fields.find((each) => each.attribute === relationship && each.related === key) ??
      {};
    if (!foreignKey) throw new Refusal('bad-relation');
    const parent = this.row(parentKey, this.query.get('viaResourceId'));
    return rows.filter((row) => row[foreignKey] === parent.id);
  }
  searched(rows, key) {
    const phrase = this.query.get('search')?.trim() ?? '';
    if (phrase === '' || phrase === '0') return rows;
    const literal = phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    const like = new RegExp(literal.replace(/%+/g, '.*').replaceAll('_', '.'), 'is');
    const { search = ['id'] } = RESOURCES[key];
    return rows.filter((row) =>
      search.some((column) => (column === 'id' ? String(row.id) === phrase : like.test(String(row[column])))),
    );
  }
  ordered(rows, key) {
    const newestFirst = [...rows].sort((one, other) => other.id - one.id);
    const column = this.query.get('orderBy');
    const direction = this.query.get('orderByDirection');
    if (!column || !direction) return newestFirst;
    const isColumn = this.site.rowsOf(key).some((row) => Object.hasOwn(row, column));
    if (!isColumn || !['asc', 'desc'].includes(direction)) throw new Refusal('server-error');
    const { compare } = new Intl.Collator('en', { numeric: true });
    const sign = direction === 'asc' ? 1 : -1;
    return newestFirst.sort((one, other) => sign * compare(String(one[column]), String(other[column])));
  }
  searchEverywhere() {
    if (!this.query.get('search')) return [];
    return URI_KEYS.filter((key) => RESOURCES[key].search && !RESOURCES[key].forbidden).flatMap((key) =>
      this.matches(key)
        .slice(0, HITS_PER_RESOURCE)
        .map((row) => ({
          resourceName: key,
          resourceTitle: RESOURCES[key].label,
          title: this.title(key, row),
          subTitle: null,
          resourceId: row.id,
          url: `${this.site.foreignOrigin}/nova/resources/${key}/${row.id}`,
          avatar: null,
          rounded: false,
          linksTo: 'detail',
        })),
    );
  }
  title(key, row) {
    return titleOf(key, row, this.site.data);
  }
}
