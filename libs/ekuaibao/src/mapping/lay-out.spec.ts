import { expect, test } from '@jest/globals';
import { findClues } from './find-clues.js';
import { layOut } from './lay-out.js';
import { Vocabulary } from './vocabulary.js';

const NAMES = {
  city: ['合肥', '北京', 'Hefei', 'Beijing'],
  department: ['采购部', '研发部'],
  archive: ['北极星'],
};
const directory: any = {
  mentions: ({ of }, sentence) =>
    Promise.resolve(
      NAMES[of].map((text) => ({ text, offset: sentence.indexOf(text) })).filter(({ offset }) => offset >= 0),
    ),
};

// No name but the title's says what a field is for.
const template: any = {
  id: 'trip',
  name: '差旅申请',
  fields: [
    { name: 'title', label: '标题', kind: 'text', maxLength: 14 },
    { name: 'filed', label: '填单日期', kind: 'date' },
    { name: 'a', label: '预计花费', kind: 'money', required: true },
    { name: 'b', label: '住宿费', kind: 'money' },
    { name: 'c', label: '出发城市', kind: 'reference', source: { of: 'city' } },
    { name: 'd', label: '到达城市', kind: 'reference', source: { of: 'city' } },
    { name: 'e', label: '开始日期', kind: 'date' },
    { name: 'f', label: '结束日期', kind: 'date' },
    { name: 'g', label: '成本归属', kind: 'reference', source: { of: 'department' } },
    { name: 'h', label: '是否用车', kind: 'switch' },
    { name: 'i', label: '人数', kind: 'number' },
    { name: 'k', label: '备注', kind: 'text' },
    { name: 'j', label: '所属项目', kind: 'reference', source: { of: 'archive', name: '项目' } },
  ].map((field) => ({ required: false, ...field })),
};

async function map(sentence, further = false) {
  const vocabulary = new Vocabulary(template, []);
  const clues = await findClues(sentence, template, directory, vocabulary);
  const { fields, unplaced } = layOut({ sentence, clues, vocabulary }, template, further);
  const { title, ...values } = Object.fromEntries(
    Object.entries(fields).map(([name, { words }]) => [name, words.join('|')]),
  );
  return { title, values, unplaced };
}

test.each<[string, object, string[]]>([
  [
    '后天从北京去合肥，预算六千八，记在采购部',
    { e: '后天', c: '北京', d: '合肥', a: '六千八', g: '采购部' },
    [],
  ],
  ['填单日期是昨天，开始日期明天，结束日期下周五', { filed: '昨天', e: '明天', f: '下周五' }, []],
  ['下周一到下周三去合肥', { e: '下周一', f: '下周一到下周三', d: '合肥' }, []],
  ['3个人，一共5000，其中住宿1800，不需要用车', { i: '3个人', a: '5000', b: '1800', h: '否' }, []],
  ['不用加班要用车', { h: '不用加班要用车' }, []],
  ['是否用车：是', { h: '是' }, []],
  ['是否用车：否', { h: '否' }, []],
  ['和研发部开会，上次花了3000', {}, ['研发部', '3000']],
  ['为北极星项目出差', { j: '北极星' }, []],
  ['记在国际采购部，南十字项目', { g: '国际采购部', j: '南十字' }, []],
  ['和李四一起去合肥', { d: '合肥' }, ['李四']],
  ['这个项目很急，参加项目管理培训', {}, []],
])('%s is laid out by kind, source and label', async (sentence, values, unplaced) => {
  expect(await map(sentence)).toEqual({ title: expect.any(String), values, unplaced });
});

test.each<[string, object, string[]]>([
  ['应该是研发部，金额减半', { g: '研发部' }, ['金额减半']],
  ['帮我改一下，去合肥，其他不用改', { d: '合肥' }, []],
  ['项目不变，备注删掉', { k: '' }, []],
  ['备注不要靠窗', { k: '不要靠窗' }, []],
])('the further sentence %s has each change placed or listed', async (sentence, values, unplaced) => {
  expect(await map(sentence, true)).toEqual({ values, unplaced });
});

test.each([
  ['后天去合肥见供应商，预算六千八', '合肥供应商拜访'],
  ['下周三去北京参加行业展会费用3000', '北京行业展会'],
  ['买3台显示器，每台1200', '显示器采购'],
  ['采购办公用品800，记在研发部', '办公用品采购'],
  ['请客户吃饭', '客户招待'],
  ['明天去北京和研发部开会', '北京会议'],
  ['去合肥提意见反馈', '合肥差旅'],
  ['Visit a supplier in Hefei tomorrow', 'Hefei trip'],
  ['Buy 2 laptops at $900 each', 'Buy laptops'],
  ['买点东西，预算3000', '差旅申请'],
  ['3000元', '差旅申请'],
])('%s is titled %s', async (sentence, title) => {
  expect((await map(sentence)).title).toBe(title);
});
