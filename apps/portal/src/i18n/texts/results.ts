import type { Translation } from '../translation.js';

export const en = {
  figure: {
    cell: 'Checked: result {{result}}, column “{{column}}”, row {{row}}',
    rowCount: 'Checked: the number of rows in result {{result}}',
    checked: 'Checked against your data',
    unverified: 'Unverified: no computed result holds this figure',
    misplaced: 'Unverified: this is the value for “{{owner}}”',
  },
  trace: {
    title: 'Where {{figure}} comes from',
    sourceRows: 'Source rows',
    file: 'File',
    sheet: 'Sheet',
    row: 'Row',
  },
  download: { xlsx: 'Download .xlsx', csv: 'Download CSV' },
  transcript: {
    askAgain: 'Ask again',
    reconnecting: 'Reconnecting to the server… Your work is kept, and goes on from here.',
    page: 'Page {{page}}',
  },
};

export const zh: Translation<typeof en> = {
  figure: {
    cell: '已核实：结果 {{result}}，“{{column}}”列，第 {{row}} 行',
    rowCount: '已核实：结果 {{result}} 的行数',
    checked: '已与你的数据核对',
    unverified: '未核实：计算结果中没有这个数字',
    misplaced: '未核实：这是“{{owner}}”的值',
  },
  trace: { title: '{{figure}} 的来源', sourceRows: '源数据行', file: '文件', sheet: '工作表', row: '行号' },
  download: { xlsx: '下载 .xlsx', csv: '下载 CSV' },
  transcript: {
    askAgain: '重新提问',
    reconnecting: '连接已中断，正在重新连接… 进度已保留，恢复后将继续。',
    page: '第 {{page}} 页',
  },
};
