import type { Translation } from '../translation.js';

export const en = {
  memory: {
    title: 'Memory',
    project: 'Project memory',
    projectHelp: 'Background and what your terms mean. The model reads all of it with every question.',
    projectEmpty: 'Nothing yet. For example: “Revenue is net of returns. Our year starts in April.”',
    auto: 'Earlier analyses',
    autoHelp: 'The model is reminded of the five that fit a question best. It computes every number afresh.',
    autoEmpty: 'A summary appears here after each analysis.',
    add: 'Add an entry',
    edit: 'Edit',
    editTitle: 'Edit the entry',
    content: 'Text',
    tags: 'Tags',
    always: 'Use with every question',
    save: 'Save',
    search: 'Search',
    noMatch: 'No entry holds this text.',
    internalOnly: 'Internal only',
    deleteTitle: 'Delete this entry?',
  },
};

export const zh: Translation<typeof en> = {
  memory: {
    title: '记忆',
    project: '项目记忆',
    projectHelp: '业务背景和指标口径。每次提问时，模型都会读到全部内容。',
    projectEmpty: '还没有内容。例如：“销售额不含退货。财年从四月开始。”',
    auto: '以往的分析',
    autoHelp: '提问时，模型会想起最相关的五条；所有数字都会重新计算。',
    autoEmpty: '每次分析完成后，摘要会出现在这里。',
    add: '添加条目',
    edit: '编辑',
    editTitle: '编辑条目',
    content: '内容',
    tags: '标签',
    always: '每次提问都使用',
    save: '保存',
    search: '搜索',
    noMatch: '没有包含该文字的条目。',
    internalOnly: '仅限内部',
    deleteTitle: '删除这条记忆？',
  },
};
