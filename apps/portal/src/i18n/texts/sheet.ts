import type { Translation } from '../translation.js';

export const en = {
  sheet: {
    title: 'Sheet',
    show: 'Show the sheet',
    hide: 'Hide the sheet',
    width: 'Width of the sheet',
    view: 'View',
    rows: 'Rows',
    reading: 'Check and correct',
    tables: 'Tables',
    rowsOf: 'Rows of {{name}}',
    rowNumber: 'Row in the sheet',
    retry: 'Try again',
    notPicked: 'Questions can be about any of these tables. Pick one to ask about it alone.',
    picked: 'Questions are about {{name}}, unless they name another table.',
    about: 'Asking about {{name}}',
    anyTable: 'Ask about any table',
    needsApplying: 'Apply or discard your changes to the sheet first.',
  },
};

export const zh: Translation<typeof en> = {
  sheet: {
    title: '表格',
    show: '查看表格',
    hide: '收起表格',
    width: '表格宽度',
    view: '视图',
    rows: '数据',
    reading: '核对与修正',
    tables: '所有表格',
    rowsOf: '“{{name}}”的数据',
    rowNumber: '原表行号',
    retry: '重试',
    notPicked: '可以就其中任何一张表提问。点选一张，则只问这张表。',
    picked: '提问针对“{{name}}”，除非问题中指明了别的表。',
    about: '针对“{{name}}”提问',
    anyTable: '不限定表格',
    needsApplying: '请先应用或放弃对表格的修改。',
  },
};
