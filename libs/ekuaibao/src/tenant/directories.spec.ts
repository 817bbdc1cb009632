import { Settings } from '@app/config';
import type { StoredValues } from '@app/database';
import { Network } from '@app/network';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { EkuaibaoSimulator, STAFF } from '../../../../test/support/tenant.js';
import { Refusal } from '../api/failures.js';
import { Gateway } from '../api/gateway.client.js';
import { LookupsApi } from '../api/lookups.client.js';
import { Cities } from './cities.service.js';
import { Copies } from './copies.service.js';
import { Directories } from './directories.service.js';
import type { Directory } from './directory.js';
import type { Source } from './template.js';

const SOURCES = {
  staff: { of: 'staff' },
  department: { of: 'department' },
  city: { of: 'city' },
  payee: { of: 'payee' },
  project: { of: 'archive', name: '项目' },
  cabin: { of: 'enum', name: 'CabinType' },
  contract: { of: 'object', name: 'contract01' },
} satisfies Record<string, Source>;
type Kind = keyof typeof SOURCES;

let simulator: EkuaibaoSimulator;
let directories: Directories;
let directory: Directory;
const stored = new Map<string, string>();

function connect(Api = LookupsApi, values = new Map<string, string>()) {
  const settings = new Settings(simulator.environment);
  const api = new Api(new Gateway(settings, new Network(settings)));
  const copies = new Copies(settings, {
    get: (name: string) => Promise.resolve(values.has(name) ? JSON.parse(values.get(name)!) : undefined),
    set: (name: string, value: unknown) => Promise.resolve(void values.set(name, JSON.stringify(value))),
  } as StoredValues);
  return new Directories(api, copies, new Cities(api, copies));
}

function employee(id: string) {
  const { name, defaultDepartment, departments } = simulator.company.employee(id)!;
  return { id, name, departmentId: defaultDepartment, departmentIds: departments };
}

const labels = (entries: { label: string }[] = []) => entries.map(({ label }) => label);
const mentioned = async (kind: Kind, sentence: string, within = directory) =>
  (await within.mentions(SOURCES[kind], sentence)).map(({ text }) => text);

beforeAll(async () => {
  simulator = await EkuaibaoSimulator.start();
  const { staff, cities } = simulator.company;
  staff.push({ ...staff[0]!, id: 'Acme01:mk', name: '马可', code: '6800' });
  const city = (name: string, code = '', children: typeof cities = []) => ({
    ...cities[0]!,
    id: `${name}${code}`,
    name,
    code,
    enName: '',
    fullName: '',
    children,
  });
  cities.push(
    city('某某省', '', [
      ...['大理市', '三明市', '来宾市', '白银市', '大同市'].map((name) => city(name)),
      city('兰州市', '620100', [city('兰州县')]),
      city('辽源市', '', [city('兰州区'), city('和平区')]),
    ]),
  );
  directories = connect(LookupsApi, stored);
  directory = directories.for(employee(STAFF.employee));
});
afterAll(() => simulator.stop());

test.each<[Kind, string, string]>([
  ['department', '采购部', '采购部'],
  ['department', '行政部', '行政部'],
  ['department', 'Cai Gou Bu', '采购部'],
  ['department', 'ｄ１００１', '华东分公司'],
  ['department', '华南分公司 / 销售部', '华南分公司/销售部'],
  ['department', '华南分公司的销售部', '华南分公司/销售部'],
  ['staff', 'li si', '李四'],
  ['staff', '财务部小明', '小明（财务部）'],
  ['project', '天枢平台', '天枢平台'],
  ['project', 'apollo', 'Apollo'],
  ['cabin', 'business class', '商务舱'],
  ['contract', 'HT102', '云服务年度合同'],
  ['payee', '张三', '张三'],
  ['city', '合肥', '安徽省/合肥市/合肥市区'],
  ['city', '上海市', '上海市/上海市区'],
  ['city', 'Harbin', '黑龙江省/哈尔滨市/哈尔滨市区'],
  ['city', 'chongqing', '重庆市/重庆市区'],
  ['city', "Xi'an", '陕西省/西安市/西安市区'],
  ['city', '北京朝阳', '北京市/朝阳区'],
  ['city', '昆山', '江苏省/苏州市/昆山市'],
  ['city', '兰州', '某某省/兰州市'],
  ['city', 'New York', '美国/纽约州/纽约'],
])('%s: %s is %s', async (kind, words, label) => {
  const { entry } = await directory.match(SOURCES[kind], words);
  expect(entry?.label).toBe(label);
  expect(await directory.byId(SOURCES[kind], entry!.id)).toEqual(entry);
});

test.each<[Kind, string, string[]]>([
  ['department', '销售部', ['华东分公司/销售部', '海外分公司/销售部']],
  ['department', '采够部', ['采购部']],
  ['department', '华南销售部', ['华南分公司/销售部']],
  ['department', '西北销售部', ['西北分公司/销售部']],
  ['department', '海外销售部', ['海外分公司/销售部']],
  ['staff', '小明', ['小明（研发部）', '小明（财务部）']],
  ['staff', '李思', ['李四']],
  ['project', '星河', ['星河一期', '星河二期']],
  ['project', '星河三期', ['星河一期', '星河二期']],
  ['project', 'Apolo', ['Apollo']],
  ['city', 'Suzhou', ['安徽省/宿州市/宿州市区', '江苏省/苏州市/苏州市区']],
  ['city', '朝阳', ['北京市/朝阳区', '辽宁省/朝阳市/朝阳市区', '吉林省/长春市/朝阳区']],
  ['city', '吉林', ['吉林省/长春市/长春市区', '吉林省/吉林市/吉林市区']],
  ['city', '日本', ['日本/东京', '日本/大阪']],
])('%s: %s is asked about', async (kind, words, expected) => {
  const { entry, candidates } = await directory.match(SOURCES[kind], words);
  expect(entry).toBeUndefined();
  expect(labels(candidates)).toEqual(expect.arrayContaining(expected));
});

test.each<[Kind, string]>([
  ['department', '战略部'],
  ['staff', '吴九'],
  ['project', '晨曦'],
  ['project', '灯塔计划'],
  ['project', '云服务'],
  ['contract', '已终止的保洁合同'],
  ['payee', '李四'],
  ['payee', 'payee2'],
])('%s: %s is not offered', async (kind, words) => {
  const { entry, candidates } = await directory.match(SOURCES[kind], words);
  expect(entry).toBeUndefined();
  expect(candidates.map(({ name }) => name)).not.toContain(words);
});

test('offers a restricted item to those who may see it, and names a disabled one on a document', async () => {
  const marketer = employee(STAFF.marketer);
  const { entry } = await directories.for(marketer).match(SOURCES.project, '灯塔计划');
  expect(entry?.name).toBe('灯塔计划');
  expect(await directory.byId(SOURCES.project, entry!.id)).toBeUndefined();
  expect(await directories.entryOn(marketer, SOURCES.staff, STAFF.departed)).toMatchObject({ name: '吴九' });
});

test('tells two accounts apart by four digits, and keeps no more of a number', async () => {
  const payees = await directories.for(employee(STAFF.colleague)).all(SOURCES.payee);
  expect(labels(payees).slice(0, 3)).toEqual([
    '李四（示例银行 尾号1002）',
    '李四（支付宝 尾号1003）',
    '甲方示例科技有限公司',
  ]);
  expect([...stored.values()].join()).not.toMatch(/9999/);
});

test('gives the rates that hold today', async () => {
  expect(await directory.currency('JPY')).toMatchObject({ rate: '0.0478', scale: 0, numericCode: '392' });
  expect(await directory.currency('GBP')).toBeUndefined();
});

test.each<[Kind, string, string[]]>([
  ['city', '后天去合肥见供应商，预算六千八', ['合肥']],
  ['city', '从北京飞上海市，再到浙江杭州', ['北京', '上海市', '浙江杭州']],
  ['city', 'a trip to new york, then Hefei', ['new york', 'Hefei']],
  ['city', '买大理石和三明治，方案大同小异，请北京大学的来宾，送白银摆件，和平解决', []],
  ['city', '去来宾，然后白银出差', ['来宾', '白银']],
  ['city', 'Londoners have dalian cakes', []],
  ['department', '记在华东分公司销售部，抄送采购部门', ['华东分公司销售部', '采购部']],
  ['project', '天枢平台运维和北极星二期，还有晨曦', ['天枢平台运维', '北极星二期', '晨曦']],
  ['staff', '和李四去见张三丰，预算6800', ['李四']],
  ['staff', 'Make a dinner with Li Si and zhangsan, make it quick', ['Li Si', 'zhangsan']],
])('%s: finds the names in %s', async (kind, sentence, names) => {
  expect(await mentioned(kind, sentence)).toEqual(names);
});

test('finds every city in everyday sentences, with no further call', async () => {
  await mentioned('city', '');
  const calls = simulator.calls.length;
  const towns = simulator.company.cities
    .flatMap((place) => [place, ...place.children])
    .filter(({ children }) => children[0]?.name.endsWith('市区'))
    .map(({ name }) => name.slice(0, -1))
    .filter((name) => name !== '朝阳');
  const missed = [];
  for (const frame of [
    '去_见客户',
    '明天到_开会',
    '_出差三天',
    '下周飞_',
    '在_办展会',
    '_的客户要来',
    '回_总部',
  ]) {
    for (const town of towns) {
      const sentence = frame.replace('_', town);
      if ((await mentioned('city', sentence)).join() !== town) missed.push(sentence);
    }
  }
  expect(towns.length).toBeGreaterThan(30);
  expect(missed).toEqual([]);
  expect(simulator.calls).toHaveLength(calls);
});

test('serves the stored copies while Ekuaibao is down', async () => {
  simulator.down = true;
  try {
    const restarted = connect(LookupsApi, stored).for(employee(STAFF.employee));
    expect((await restarted.match(SOURCES.project, '北极星')).entry?.name).toBe('北极星');
    expect(await mentioned('city', '去合肥', restarted)).toEqual(['合肥']);
    await expect(restarted.all({ of: 'archive', name: '产品线' })).rejects.toThrow('cannot be reached');
  } finally {
    simulator.down = false;
  }
});

describe('a tenant that will not list all cities', () => {
  class ByNameOnly extends LookupsApi {
    override cities(name: string) {
      return name ? super.cities(name) : Promise.reject(new Refusal(400, '缺少name参数'));
    }
  }

  test('is searched by name', async () => {
    const searched = connect(ByNameOnly).for(employee(STAFF.employee));
    expect(await mentioned('city', '从南京去合肥见供应商', searched)).toEqual(['南京', '合肥']);
    expect((await searched.match(SOURCES.city, '上海')).entry?.id).toBe('858');
    expect((await searched.byId(SOURCES.city, '858'))?.label).toBe('上海市/上海市区');
  });
});
