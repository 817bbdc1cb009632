import type { Translation } from '../translation.js';

export const en = {
  chat: {
    new: 'New analysis',
    welcome: 'What would you like to know?',
    promise:
      'Drop, paste or upload a spreadsheet, and ask. Every figure in the answer is checked against your data.',
    trySample: 'No file at hand? Try a made-up sales workbook',
    openSample: 'Use the sample',
    tryAsking: 'Try asking about {{name}}',
    noModel:
      'No model is connected yet, so built-in rules answer: totals, averages, rankings, growth and charts. For open questions, ask an administrator to connect one.',
    noPython:
      'Python is not set up on this server. Answers are computed in SQL, which covers most questions.',
    queued: 'Your question will be sent as soon as the file has been read.',
    question: 'Your question',
    placeholder: 'Ask about your data',
    needsFile: 'Upload or choose a file first.',
    hasDeleted: 'A file of this question was deleted. Leave it out to go on without it.',
    needsUpload: 'Wait until the file has been read, then send.',
    send: 'Send',
    stop: 'Stop',
    working: 'Analysing…',
    stopped: 'Stopped before there was an answer.',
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
    promise: '拖入、粘贴或上传表格，直接提问。回答中的每个数字都会与你的数据核对。',
    trySample: '手边没有文件？试试这份虚构的销售数据',
    openSample: '使用示例',
    tryAsking: '关于“{{name}}”，可以这样问',
    noModel:
      '尚未接入模型，目前由内置规则回答：合计、平均、排名、增长和图表。如需开放式分析，请联系管理员接入模型。',
    noPython: '本服务器尚未启用 Python。回答将用 SQL 计算，可满足大多数问题。',
    queued: '文件读取完成后，问题会自动发送。',
    question: '你的问题',
    placeholder: '输入你的问题',
    needsFile: '请先上传或选择一个文件。',
    hasDeleted: '有文件已被删除。如不再需要，请先移除它再提问。',
    needsUpload: '请等文件读取完成后再发送。',
    send: '发送',
    stop: '停止',
    working: '正在分析…',
    stopped: '已停止，未生成回答。',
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
