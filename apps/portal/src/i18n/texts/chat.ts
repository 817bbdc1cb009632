import type { Translation } from '../translation.js';

export const en = {
  chat: {
    new: 'New analysis',
    welcome: 'What would you like to know?',
    promise: 'Upload a spreadsheet and ask. Every figure in the answer is checked against your data.',
    trySample: 'No file at hand? Try a made-up sales workbook',
    openSample: 'Use the sample',
    question: 'Your question',
    placeholder: 'Ask about your data',
    needsFile: 'Upload or choose a file first.',
    needsUpload: 'Wait until the file has been read, then send.',
    send: 'Send',
    stop: 'Stop',
    working: 'Analysing…',
    stopped: 'Stopped before there was an answer.',
  },
  form: {
    accept: 'Continue',
    decline: 'None of these',
  },
  steps: {
    title: 'Steps',
    thought: 'Thinking',
    code: 'Code',
    observation: 'Result',
  },
  answer: {
    title: 'Answer',
    checked_one: '{{count}} figure checked',
    checked_other: '{{count}} figures checked',
    unverified_one: '{{count}} figure could not be verified',
    unverified_other: '{{count}} figures could not be verified',
    byRules: 'Answered by rules',
    noQuery: 'No query was run for this answer.',
    results: 'Data and code',
    result: 'Result {{id}}',
    shownRows: 'the first {{shown, number}} are shown',
  },
};

export const zh: Translation<typeof en> = {
  chat: {
    new: '新建分析',
    welcome: '想从数据里了解什么？',
    promise: '上传表格，直接提问。回答中的每个数字都会与你的数据核对。',
    trySample: '手边没有文件？试试这份虚构的销售数据',
    openSample: '使用示例',
    question: '你的问题',
    placeholder: '输入你的问题',
    needsFile: '请先上传或选择一个文件。',
    needsUpload: '请等文件读取完成后再发送。',
    send: '发送',
    stop: '停止',
    working: '正在分析…',
    stopped: '已停止，未生成回答。',
  },
  form: {
    accept: '继续',
    decline: '都不是',
  },
  steps: {
    title: '分析过程',
    thought: '思考',
    code: '代码',
    observation: '结果',
  },
  answer: {
    title: '回答',
    checked_other: '已核实 {{count}} 个数字',
    unverified_other: '有 {{count}} 个数字未能核实',
    byRules: '由内置规则回答',
    noQuery: '这个回答没有运行任何查询。',
    results: '数据与代码',
    result: '结果 {{id}}',
    shownRows: '仅显示前 {{shown, number}} 行',
  },
};
