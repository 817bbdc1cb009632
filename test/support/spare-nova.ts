import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Each is one way in which a portal may differ from the simulator. */
export interface Quirks {
  page?: 'missing' | 'no config' | 'window.config';
  filters?: 'missing' | 'empty' | 'ignored' | 'case-sensitive';
  /** `titles` is `fields` whose relations have no ids. */
  rows?: 'attributes' | 'titles';
  paging?: 'no total' | 'silent' | 'stuck';
  /** Attributes that lists leave out. */
  hides?: string[];
  ignoresSearch?: boolean;
}

type Item = Record<string, any>;

const PAGE_SIZE = 20;
const MAPPINGS = 'academic-course-faculty-mappings';
const series = (length: number, make: (n: number) => Item): Item[] =>
  Array.from({ length }, (_, n) => ({ id: `k${n}`, ...make(n) }));

const departments = series(2, (n) => ({ name: ['Civil Engineering', 'Food Technology'][n] }));
const faculties = series(3, (n) => ({ name: ['Ines Sample', 'Omar Sample', 'Ravi Sample'][n] }));
const students = series(130, (n) => ({
  name: n === 7 ? 'Mina Example' : `Pupil Number${n}`,
  roll_no: `R${n}`,
  email: `pupil${n}@college.test`,
  semester: '3',
  // The whole first page is of one department.
  department: departments[n < 30 || n % 2 ? 0 : 1],
}));
const years = series(8, (n) => ({ name: `${thisYear() - n}-${thisYear() - n + 1}` }));

export const SPARE_DATA: Record<string, Item[]> = {
  departments,
  faculties,
  students,
  'student-activity-masters': series(90, (n) => ({
    event_name: `Event ${n}`,
    location: ['ONLINE', 'Online', 'OFFLINE'][n % 3],
    start_date: n < 50 ? '2001-03-04' : '2099-03-04',
  })),
  'student-achievement-loggers': series(45, (n) => ({
    students: students[n % 15],
    event_category: 'Competition',
  })),
  [MAPPINGS]: series(3, (n) => ({
    faculties: faculties[n],
    academic_courses: `Course ${n}`,
    academic_years: years[n === 1 ? 7 : 0]!.name,
    student_department_id: [n === 2 ? 'k1' : 'k0'],
    student_semester: '3',
    status: 'Active',
  })),
};

const FILTERS: Record<string, string[]> = {
  students: ['Text:email', 'Text:roll_no', 'resource:departments:department'],
  'student-activity-masters': ['Text:location'],
};

function thisYear() {
  const now = new Date();
  return now.getUTCFullYear() - (now.getUTCMonth() < 5 ? 1 : 0);
}

/** A second, sparing reading of Nova's wire format, which shares no code with the simulator. It ignores `perPage`. */
export class SpareNova {
  quirks: Quirks = {};
  readonly cookie = 'bip_session=spare';
  private readonly server = createServer((request, response) => {
    if (request.headers.cookie === this.cookie) this.answer(new URL(request.url!, this.url), response);
    else response.writeHead(401).end();
  });

  static async start() {
    const nova = new SpareNova();
    await once(nova.server.listen(0, '127.0.0.1'), 'listening');
    return nova;
  }

  get url() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  private answer({ pathname, searchParams }: URL, response: ServerResponse) {
    const [, root, resource = '', id] = pathname.split('/');
    const reply =
      root === 'nova' ? this.page() : SPARE_DATA[resource] && this.api(resource, id, searchParams);
    if (reply) response.end(typeof reply === 'string' ? reply : JSON.stringify(reply));
    else response.writeHead(404).end('<h1>Not found</h1>');
  }

  private page() {
    const { page } = this.quirks;
    if (page === 'missing') return undefined;
    if (page === 'no config') return '<div id="app"></div>';
    const config = { userId: '9', resources: Object.keys(SPARE_DATA).map((uriKey) => ({ uriKey })) };
    if (page) return `<script>window.config = ${JSON.stringify(config)};</script>`;
    const props = { novaConfig: config, currentUser: { email: students[7]!.email } };
    return `<div data-page='${JSON.stringify({ props })}'></div>`;
  }

  private api(resource: string, id: string | undefined, query: URLSearchParams) {
    const { filters, paging, hides = [] } = this.quirks;
    if (id === 'filters' && filters !== 'missing')
      return (filters === 'empty' ? [] : (FILTERS[resource] ?? [])).map((key) => ({ class: key }));
    if (id) {
      const item = SPARE_DATA[resource]!.find((one) => one.id === id);
      return item && this.wrapped('resource', this.row(item, []));
    }

    const found = SPARE_DATA[resource]!.filter((item) => this.matches(item, query));
    const end = (paging === 'stuck' ? 1 : Number(query.get('page') ?? 1)) * PAGE_SIZE;
    const rows = found.slice(end - PAGE_SIZE, end).map((item) => this.row(item, hides));
    return {
      ...this.wrapped('resources', rows),
      ...(paging !== 'silent' && { next_page_url: end < found.length ? '?page=next' : null }),
      ...(!paging && { total: found.length, per_page: query.get('perPage') }),
    };
  }

  private matches(item: Item, query: URLSearchParams) {
    const { filters, ignoresSearch } = this.quirks;
    const plain = (text: string) => (filters === 'case-sensitive' ? text : text.toLowerCase());
    const search = (!ignoresSearch && query.get('search')?.toLowerCase()) || '';
    const entries: Item[] = JSON.parse(atob((filters !== 'ignored' && query.get('filters')) || btoa('[]')));
    return (
      (item.name ?? '').toLowerCase().includes(search) &&
      entries.every((entry) => {
        const [key, value] = Object.entries(entry)[0]!;
        const held = item[key.split(':').at(-1)!];
        return !held || plain(held.id ?? held) === plain(String(value));
      })
    );
  }

  private wrapped(key: string, content: unknown) {
    return { [this.quirks.rows === 'attributes' ? 'data' : key]: content };
  }

  private row({ id, ...item }: Item, hides: string[]) {
    const { rows } = this.quirks;
    const shown = Object.entries(item).filter(([attribute]) => !hides.includes(attribute));
    if (rows === 'attributes') return { id, attributes: Object.fromEntries(shown) };
    const fields = shown.map(([attribute, value]) =>
      value.id
        ? {
            attribute,
            component: 'belongs-to-field',
            value: value.name,
            ...(!rows && { belongsToId: value.id }),
          }
        : { attribute, value, component: attribute.endsWith('_date') ? 'date-field' : 'text-field' },
    );
    return { id: { value: id }, fields };
  }
}
