import { everyCity } from '../company/cities.js';
import { ARCHIVE_KINDS } from '../company/records.js';
import { allows, byActive, notFound, page, refuse, required } from '../wire.js';
const STAFF_KEYS = {
  STAFFID: 'id',
  CODE: 'code',
  CELLPHONE: 'cellphone',
  MAIL: 'email',
  USERID: 'userId',
};
export function directoryRoutes(company) {
  const { staff, departments, archiveItems, cities, currencies, payees, businessObjects } = company;
  const noDepartment = () => refuse(400, '未找到对应部门');
  const pathOf = (departmentId) =>
    company
      .lineage(departmentId)
      .map((id) => departments.find((department) => department.id === id)?.name)
      .reverse()
      .join('/');
  const itemsOf = (query) =>
    archiveItems.filter(({ dimensionId }) => allows(query, 'dimensionId', dimensionId));
  const itemsBy = (key, query) =>
    archiveItems.filter((item) => item[key] === required(query, key)).map(plainItem);
  const counted = (items) => ({ count: items.length, items });
  return {
    staff: {
      at: 'GET /v1.1/staffs',
      answer: ({ query }) => page(byActive(staff, query).map(staffRow), query),
    },
    staffByKey: {
      at: 'POST /v1/staffs/getStaffIds',
      answer: ({ body: { type, conditionIds } }) => {
        const key = STAFF_KEYS[String(type)] ?? refuse(400, 'type参数不合法');
        if (!Array.isArray(conditionIds) || conditionIds.length === 0)
          refuse(400, '查询conditionIds不能为空');
        if (conditionIds.length > 100) refuse(400, 'conditionIds参数不能大于100');
        return {
          items: staff.filter((each) => each.active && conditionIds.includes(each[key])).map(staffRow),
        };
      },
    },
    departments: { at: 'GET /v1/departments', answer: ({ query }) => page(departments, query) },
    departmentByName: {
      at: 'GET /v1/departments/getDepartmentByName',
      answer: ({ query }) => ({
        items: departments.filter(({ name, active }) => active && name === required(query, 'name')),
      }),
    },
    departmentByPath: {
      at: 'GET /v1/departments/getDepartmentByPath',
      answer: ({ query }) => ({
        value: departments.find(({ id }) => pathOf(id) === required(query, 'path')) ?? noDepartment(),
      }),
    },
    departmentByKey: {
      at: 'GET /v1/departments/$*',
      answer: ({ id, query }) => {
        const key = query.get('departmentBy') === 'code' ? 'code' : 'id';
        return { value: departments.find((department) => department[key] === id) ?? noDepartment() };
      },
    },
    archives: { at: 'GET /v1/dimensions', answer: ({ query }) => page(ARCHIVE_KINDS, query) },
    archiveItems: {
      at: 'GET /v1/dimensions/items',
      answer: ({ query }) => page(itemsOf(query).map(plainItem), query),
    },
    archiveItemsWithVisibility: {
      at: 'GET /v1/dimensions/items/withVisibility',
      answer: ({ query }) => page(itemsOf(query), query),
    },
    archiveItemByName: {
      at: 'GET /v1/dimensions/getDimensionByName',
      answer: ({ query }) => counted(itemsBy('name', query)),
    },
    archiveItemByCode: {
      at: 'GET /v1/dimensions/getDimensionByCode',
      answer: ({ query }) => counted(itemsBy('code', query)),
    },
    archiveItemById: {
      at: 'GET /v1/dimensions/getDimensionById',
      answer: ({ query }) => ({ value: itemsBy('id', query)[0] ?? null }),
    },
    cities: {
      at: 'POST /v1/city/getCityList',
      answer: ({ body }) => ({ items: matchingCities(cities, body) }),
    },
    city: {
      at: 'GET /v1/city/getCity',
      answer: ({ query }) => ({
        value:
          everyCity(cities).find(({ id }) => id === required(query, 'id')) ?? refuse(400, '查询结果不存在'),
      }),
    },
    currencies: {
      at: 'GET /v2.1/currency',
      answer: () => {
        const always = { startTime: 0, endTime: Number.MAX_SAFE_INTEGER };
        return { items: [{ orgCode: 'CNY', currInfos: currencies.map((each) => ({ ...each, ...always })) }] };
      },
    },
    payees: {
      at: 'GET /v2.1/payeeInfos',
      answer: ({ query }) => {
        if (!['ids', 'names', 'cardNos'].every((name) => query.has(name))) throw notFound();
        const matching = payees.filter(
          ({ id, name, cardNo }) =>
            allows(query, 'ids', id) && allows(query, 'names', name) && allows(query, 'cardNos', cardNo),
        );
        return page(byActive(matching, query), query);
      },
    },
    businessObjects: {
      at: 'GET /v2.1/datalink',
      answer: ({ query }) => {
        const rows = businessObjects
          .filter(({ entityId }) => entityId === required(query, 'entityId'))
          .map((row) => ({
            ...row,
            form: { [`E_${row.entityId}_name`]: row.name, [`E_${row.entityId}_code`]: row.code },
          }));
        const paging = new URLSearchParams({ start: '0', count: '100', ...Object.fromEntries(query) });
        return page(byActive(rows, query), paging);
      },
    },
  };
}
const staffRow = (staff) => ({ ...staff, nickName: '', external: false });
const plainItem = ({ visibility, ...item }) => item;
/** A match comes with all that is within it, under the places above it. */
function matchingCities(tree, filter) {
  const { name, code, parentId } = filter;
  return tree.flatMap((city) => {
    const matches =
      (!name || (typeof name === 'string' && city.name.includes(name))) &&
      (!code || city.code === code) &&
      (!parentId || city.parentId === parentId);
    if (matches) return [city];
    const children = matchingCities(city.children, filter);
    return children.length ? [{ ...city, children }] : [];
  });
}
