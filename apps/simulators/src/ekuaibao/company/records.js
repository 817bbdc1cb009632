import { CORPORATION, EVERYONE, only, STAFF } from './people.js';
const ARCHIVES = {
  项目: [
    ...Array.from({ length: 104 }, (_, index) => `示例工程${String(index + 1).padStart(3, '0')}`),
    ...'星河一期 星河二期 北极星 天枢平台 天枢平台运维 灯塔计划 青鸟 晨曦 Apollo 旧城改造'.split(' '),
  ],
  // 青鸟 is also a project, since a search by name covers every archive.
  产品线: '云服务 智能硬件 数据平台 青鸟 传真机'.split(' '),
};
const DISABLED = new Set(['晨曦', '旧城改造', '示例工程050', '传真机']);
const FOR_THE_MARKETER = '灯塔计划';
export const archiveId = (name) => `${CORPORATION}:${name}`;
export const ARCHIVE_KINDS = Object.keys(ARCHIVES).map((name, index) => ({
  id: archiveId(name),
  name,
  code: `K${index + 1}`,
  active: true,
}));
export function makeArchiveItems() {
  return Object.entries(ARCHIVES)
    .flatMap(([kind, names]) => names.map((name) => ({ name, dimensionId: archiveId(kind) })))
    .map(({ name, dimensionId }, index) => ({
      id: `item${index + 1}`,
      name,
      code: `P${1001 + index}`,
      dimensionId,
      parentId: '',
      active: !DISABLED.has(name),
      visibility:
        name === FOR_THE_MARKETER
          ? only({ staffs: [STAFF.marketer], roles: null, departments: null })
          : { ...EVERYONE, staffs: null, roles: null, departments: null },
    }));
}
export const CONTRACTS = 'contract01';
export function makeBusinessObjects() {
  return ['办公设备框架合同', '云服务年度合同', '云服务补充合同', '已终止的保洁合同'].map((name, index) => ({
    id: `object${index + 1}`,
    name,
    code: `HT${101 + index}`,
    entityId: CONTRACTS,
    active: !name.startsWith('已终止'),
  }));
}
export function makePayees() {
  const payees = [
    { name: '张三', ...ownedBy(STAFF.employee) },
    { name: '李四', ...ownedBy(STAFF.colleague) },
    { name: '李四', ...ownedBy(STAFF.colleague), sort: 'ALIPAY', bank: '支付宝' },
    { name: '甲方示例科技有限公司' },
    { name: '样例办公用品有限公司' },
    { name: '样例办公家具有限公司' },
    { name: '停用示例商贸有限公司', active: false },
  ];
  return payees.map((payee, index) => ({
    id: `payee${index + 1}`,
    cardNo: `999900001111222${1001 + index}`,
    certificateNo: `99999919900101${1001 + index}`,
    bank: '示例银行',
    sort: 'BANK',
    owner: 'CORPORATION',
    staffId: '',
    active: true,
    visibility: EVERYONE,
    ...payee,
  }));
}
function ownedBy(staffId) {
  return { owner: 'INDIVIDUAL', staffId, visibility: only({ staffs: [staffId] }) };
}
export function makeCurrencies() {
  const rows = [
    ['USD', '840', 2, '美元', '$', '7.2'],
    ['EUR', '978', 2, '欧元', '€', '7.85'],
    ['JPY', '392', 0, '日元', '¥', '0.0478'],
    ['HKD', '344', 2, '港币', 'HK$', '0.92'],
    ['GBP', '826', 2, '英镑', '£', '9.1'],
  ];
  return rows.map(([strCode, numCode, scale, name, symbol, rate]) => ({
    strCode,
    numCode,
    scale,
    name,
    symbol,
    unit: name,
    rate,
    active: strCode !== 'GBP',
  }));
}
/** The API has no call for these. */
export const ENUM_CODES = {
  CabinType: ['ECONOMY', 'BUSINESS', 'FIRST'],
  TrainSeatType: 'ED YD SW YZ RZ YW RW GJRW DW DW2 XKTYZ XKTYW XKTRW RWDRZ'.split(' '),
  CruiseCabinType: ['YI', 'ER', 'SAN', 'SI'],
};
