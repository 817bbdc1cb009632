import { expect, test } from '@jest/globals';
import { applicable, encodeFilters, readFilters } from './filters.js';
import { readRows } from './read-rows.js';
import { readSite } from './read-site.js';

const ZONE = 'Asia/Kolkata';
const rowOf = (...fields: object[]) =>
  readRows({ resources: [{ id: { value: 1 }, authorizedToView: true, fields }] }, ZONE).rows[0]!;

test.each([
  { resources: [{ id: { value: 7 }, fields: [{ attribute: 'name', value: 'Asha' }] }] },
  { resource: { id: { value: '7' }, fields: [{ attribute: 'name', value: 'Asha' }] } },
  { data: [{ id: 7, attributes: { name: 'Asha', authorizedToView: true } }] },
  { data: { id: 7, attributes: [{ attribute: 'name', value: 'Asha' }] } },
])('reads each shape of reply: %j', (reply) => {
  expect(readRows(reply, ZONE).rows).toEqual([{ id: '7', title: 'Asha', cells: { name: 'Asha' }, keys: {} }]);
});

test.each([{ message: 'Hello' }, [], null, { resources: [{ fields: [] }] }])(
  '%j is not "no rows"',
  (reply) => {
    expect(() => readRows(reply, ZONE)).toThrow('could not be read');
  },
);

test('keeps every computed field and the lines of a stack, under names of their own', () => {
  const { cells } = rowOf(
    { attribute: 'ComputedField', name: 'Seats Left', value: 3 },
    { attribute: 'ComputedField', name: 'Status', value: 'Full' },
    { component: 'stack-field', lines: [{ attribute: 'status', value: 'Active' }] },
    { component: 'has-many-field', attribute: 'rounds' },
  );
  expect(cells).toEqual({ seats_left: 3, status_2: 'Full', status: 'Active' });
});

test('keeps what is stored behind a label', () => {
  const options = [{ label: 'Fifth', value: 5 }];
  expect(
    rowOf(
      { attribute: 'department', component: 'belongs-to-field', value: 'Civil', belongsToId: 6 },
      { attribute: 'semester', component: 'select-field', value: '5', options },
      { attribute: 'under_nova_3', component: 'select-field', value: 'Fifth', options },
      { attribute: 'several', component: 'an-add-on', value: ['5', 11], options },
    ),
  ).toMatchObject({
    cells: { department: 'Civil', semester: 'Fifth', under_nova_3: 'Fifth', several: 'Fifth, 11' },
    keys: { department: '6', semester: '5', under_nova_3: '5', several: '["5","11"]' },
  });
});

test.each([
  [{ type: 'number', value: '12.50' }, 12.5],
  [{ type: 'number', value: '100.00' }, 100],
  [{ type: 'number', value: '12345678901234567.89' }, '12345678901234567.89'],
  [{ value: '0042' }, '0042'],
  [{ value: '["1","11"]' }, '1, 11'],
  [{ value: 'a <b> c' }, 'a <b> c'],
  [{ asHtml: true, value: '<p>R&amp;D<br>lab</p><script>alert(1)</script>' }, 'R&D\nlab'],
  [{ component: 'boolean-field', value: false }, false],
  [{ component: 'date-time', value: '2031-02-14 09:30:00.000000' }, '2031-02-14T09:30:00+05:30'],
  [{ component: 'date-time-field', value: '2031-02-13T20:00:00Z' }, '2031-02-14T01:30:00+05:30'],
  [{ component: 'key-value-field', value: { a: 1 } }, '{"a":1}'],
])('reads %j', (field, cell) => {
  expect(rowOf({ attribute: 'x', ...field }).cells.x).toBe(cell);
});

test('encodes filters as Nova does, and uses a coded one only for a value that it offers', () => {
  const filters = readFilters([
    { class: 'resource:departments:department' },
    {
      class: 'App\\Nova\\Filters\\ByStatus',
      name: 'By Status',
      component: 'select-filter',
      options: [{ name: 'Active', value: 'Active' }],
    },
  ]);
  const encoded = (field: string, value: string, version: number) =>
    encodeFilters(applicable([{ field, is: [value] }], filters, ZONE), version);
  expect(encoded('department', '7', 4)).toBe('W3sicmVzb3VyY2U6ZGVwYXJ0bWVudHM6ZGVwYXJ0bWVudCI6N31d');
  expect(encoded('status', 'Active', 3)).toBe(
    'W3siY2xhc3MiOiJBcHBcXE5vdmFcXEZpbHRlcnNcXEJ5U3RhdHVzIiwidmFsdWUiOiJBY3RpdmUifV0=',
  );
  expect(encoded('status', 'Closed', 3)).toBeUndefined();
});

test("finds a page's config wherever its script ends, and takes Nova's login page for no login", () => {
  const page = (config: object) =>
    `<script>const config = ${JSON.stringify(config)}; start({ config })</script>`;
  const resources = [{ uriKey: 'books', label: 'Books "}"' }];
  expect(readSite(page({ version: '5.7.6', userId: 3, resources }))).toMatchObject({
    majorVersion: 5,
    resources: [{ key: 'books', label: 'Books "}"' }],
  });
  expect(readSite('<form></form>')).toBeUndefined();
});
