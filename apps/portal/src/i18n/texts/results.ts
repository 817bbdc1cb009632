import type { Translation } from '../translation.js';

export const en = {
  figure: {
    cell: 'Checked: result {{result}}, column “{{column}}”, row {{row}}',
    rowCount: 'Checked: the number of rows in result {{result}}',
    checked: 'Checked against your data',
    unverified: 'Unverified: no computed result holds this figure',
  },
};

export const zh: Translation<typeof en> = {
  figure: {
    cell: '已核实：结果 {{result}}，“{{column}}”列，第 {{row}} 行',
    rowCount: '已核实：结果 {{result}} 的行数',
    checked: '已与你的数据核对',
    unverified: '未核实：计算结果中没有这个数字',
  },
};
