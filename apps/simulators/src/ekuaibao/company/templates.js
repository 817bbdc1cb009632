import { EVERYONE, only, STAFF } from './people.js';
import { CONTRACTS } from './records.js';
const OPTIONAL = { optional: true };
const field = (name, label, type, rest = {}) => ({
  name,
  label,
  type,
  optional: false,
  ...rest,
});
const select = (name, label, valueFrom, rest = {}) => field(name, label, 'select', { valueFrom, ...rest });
const money = (name, label, rest = {}) =>
  field(name, label, 'money', { min: '0.01', max: '1000000000.00', ...rest });
const title = field('title', '标题', 'text', { minLength: 0, maxLength: 14 });
const submitter = select('submitterId', '提交人', 'organization.Staff');
const description = field('description', '描述', 'textarea', { minLength: 0, maxLength: 140, ...OPTIONAL });
const project = select('项目', '项目', 'basedata.Dimension.项目', OPTIONAL);
const requisition = (amount, ...rest) => [
  title,
  submitter,
  field('requisitionDate', '申请日期', 'date'),
  money('requisitionMoney', '申请金额', amount),
  select('expenseDepartment', '费用部门', 'organization.Department'),
  ...rest,
  description,
];
const TRIPS = 'trip01';
export const TRIP_SOURCE = `datalink.DataLinkEntity.${TRIPS}`;
export const TRIP_NAME = field(`E_${TRIPS}_name`, '名称', 'text');
const tripCity = (label) => select(`E_${TRIPS}_${label}`, label, 'basedata.city');
const tripDate = (label) => field(`E_${TRIPS}_${label}`, label, 'date');
const journey = [tripCity('出发地'), tripCity('目的地'), tripDate('行程日期')];
export const TRIP_TYPES = [
  { id: 'tripFlight', name: '飞机', fields: journey },
  { id: 'tripTrain', name: '火车', fields: journey },
  { id: 'tripHotel', name: '酒店', fields: [tripCity('住宿地'), tripDate('入住日期'), tripDate('离店日期')] },
];
const costCheck = { name: '费用标准检查', type: 'ebot', staffIds: null };
const AUTOMATIC = [
  costCheck,
  { name: '主管审批', type: 'normal', staffIds: [STAFF.manager] },
  { name: '财务复核', type: 'countersign', staffIds: [STAFF.accountant] },
];
const HAND_PICKED = [
  costCheck,
  { name: '主管审批', type: 'normal', staffIds: [STAFF.manager, STAFF.director], handPicked: true },
  { name: '财务复核', type: 'countersign', staffIds: [STAFF.accountant] },
];
const TRIP = requisition(
  { max: '500000.00' },
  select('u_目的地', '目的地', 'basedata.city'),
  field('u_起止日期', '起止日期', 'dateRange'),
  project,
  select('u_行程规划', '行程规划', TRIP_SOURCE, { multiple: true, ...OPTIONAL }),
);
const PURCHASE = requisition(
  { formula: 'sum' },
  select('details', '费用明细', 'flow.FeeType'),
  select('payeeId', '收款信息', 'pay.PayeeInfo', OPTIONAL),
  field('u_数量', '数量', 'number', OPTIONAL),
  field('u_是否加急', '是否加急', 'switcher', OPTIONAL),
  select('u_产品线', '产品线', 'basedata.Dimension.产品线', { multiple: true, ...OPTIONAL }),
  select('u_舱位', '舱位', 'basedata.Enum.CabinType', OPTIONAL),
  select('u_关联合同', '关联合同', `datalink.DataLinkEntity.${CONTRACTS}`, OPTIONAL),
  select('attachments', '附件', 'attachment', OPTIONAL),
);
const HOSPITALITY = requisition(
  { max: '20000.00' },
  select('u_陪同人员', '陪同人员', 'organization.Staff', { multiple: true, ...OPTIONAL }),
);
const TRAINING = requisition(
  {},
  field('u_人数', '人数', 'number'),
  money('u_人均费用', '人均费用'),
  money('u_培训费合计', '培训费合计', { formula: ['u_人数', 'u_人均费用'] }),
);
export function makeTemplates(departments) {
  const marketing = departments.find(({ name }) => name === '市场部');
  const template = (id, name, fields, rest = {}) => ({
    id,
    name,
    fields,
    version: 1,
    type: 'requisition',
    active: true,
    state: 'PUBLISHED',
    visibility: EVERYONE,
    steps: AUTOMATIC,
    ...rest,
  });
  return [
    // First, for a client that takes whatever comes first.
    template('tplOld', '旧版出差申请', TRIP, { active: false }),
    template('tplTrip', '出差申请', TRIP),
    template('tplBuy', '采购申请', PURCHASE),
    template('tplGeneral', '通用申请', requisition({})),
    template('tplHospitality', '业务招待申请', HOSPITALITY, { steps: HAND_PICKED }),
    template('tplTraining', '培训申请', TRAINING),
    template('tplSplit', '分摊申请', requisition({}, field('apportions', '费用分摊', 'apportions'))),
    template('tplOuting', '团建申请', requisition({}), { state: 'DRAFT' }),
    template('tplMarketing', '市场活动申请', requisition({}, project), {
      visibility: only({ departments: [marketing.id] }),
    }),
    template('tplClaim', '日常报销单', [title, submitter, money('expenseMoney', '报销金额')], {
      type: 'expense',
    }),
  ];
}
export function makeFeeTypes() {
  const common = [
    money('amount', '金额'),
    field('consumptionReasons', '消费事由', 'textarea', { minLength: 0, maxLength: 140, ...OPTIONAL }),
  ];
  const rows = [
    ['office', '办公用品'],
    ['equipment', '电子设备'],
    ['software', '软件服务'],
    ['meals', '餐饮'],
    ['train', '火车', select('u_坐席', '坐席', 'basedata.Enum.TrainSeatType', OPTIONAL)],
    ['lodging', '住宿', field('feeDatePeriod', '住宿日期', 'dateRange')],
    ['pager', '寻呼费'],
  ];
  return rows.map(([code, name, ...fields]) => ({
    id: `Acme01:${code}`,
    name,
    code,
    parentId: '',
    active: code !== 'pager',
    version: 1,
    fields: [...common, ...fields],
  }));
}
