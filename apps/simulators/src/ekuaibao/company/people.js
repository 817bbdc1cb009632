export const CORPORATION = 'Acme01';
export const EVERYONE = {
  fullVisible: true,
  staffs: [],
  roles: [],
  departments: [],
  departmentsIncludeChildren: true,
};
export const only = (allowed) => ({
  ...EVERYONE,
  fullVisible: false,
  ...allowed,
});
/** The employees who each play a part. */
export const STAFF = {
  /** 张三, of 产品部. */
  employee: 'Acme01:s1',
  /** 李四, of 研发部. */
  colleague: 'Acme01:s2',
  /** 王五, who approves first. */
  manager: 'Acme01:s3',
  /** 赵六, who approves for 财务部. */
  accountant: 'Acme01:s4',
  /** 孙七, of 品牌组 under 市场部, who alone may use 市场活动申请. */
  marketer: 'Acme01:s5',
  /** 周八. */
  director: 'Acme01:s6',
  /** 吴九. */
  departed: 'Acme01:s7',
  /** 郑十. */
  notActivated: 'Acme01:s8',
};
const BRANCHES = '华东 华南 华北 华中 西南 西北 东北 江淮 岭南 海西 中原 海外'.split(' ');
const IN_EACH_BRANCH = '销售部 客服部 运营部 综合部 交付部 渠道部 仓储部 培训部'.split(' ');
// These come last, so that a client which reads one page does not find them.
const HEAD_OFFICE = '总经办 产品部 研发部 财务部 人力资源部 行政部 法务部 市场部 采购部 质量部'.split(' ');
export function makeDepartments() {
  const all = [{ id: CORPORATION, name: '示例公司', code: '', parentId: '', active: true }];
  const add = (name, parentId = CORPORATION, active = true) => {
    const id = `${CORPORATION}:d${all.length}`;
    all.push({ id, name, code: `D${1000 + all.length}`, parentId, active });
    return id;
  };
  for (const branch of BRANCHES) {
    const parentId = add(`${branch}分公司`);
    for (const name of IN_EACH_BRANCH) add(name, parentId);
  }
  for (const name of HEAD_OFFICE) {
    const id = add(name);
    if (name === '市场部') add('品牌组', id);
  }
  add('战略部', CORPORATION, false);
  add('行政部', CORPORATION, false);
  return all;
}
export function makeStaff(departments) {
  const people = [
    ['张三', 'zhangsan', '产品部'],
    ['李四', 'lisi', '研发部'],
    ['王五', 'wangwu', '产品部'],
    ['赵六', 'zhaoliu', '财务部'],
    ['孙七', 'sunqi', '品牌组'],
    ['周八', 'zhouba', '总经办'],
    ['吴九', 'wujiu', '研发部'],
    ['郑十', 'zhengshi', '研发部'],
    ['小明', 'xiaoming', '研发部'],
    ...Array.from({ length: 100 }, (_, index) => [
      `示例员工${String(index + 1).padStart(3, '0')}`,
      `staff${index + 1}`,
      IN_EACH_BRANCH[index % IN_EACH_BRANCH.length],
    ]),
    ['小明', 'xiaoming2', '财务部'],
    ['小红', 'xiaohong', '法务部'],
  ];
  return people.map(([name, mailbox, department], index) => {
    const id = `${CORPORATION}:s${index + 1}`;
    const home = departments.find((each) => each.name === department).id;
    return {
      id,
      name,
      code: `E${1001 + index}`,
      email: `${mailbox}@example.com`,
      cellphone: String(10_000_000_001 + index),
      userId: `user-${mailbox}`,
      departments: [home],
      defaultDepartment: home,
      active: id !== STAFF.departed,
      authState: id !== STAFF.notActivated,
    };
  });
}
