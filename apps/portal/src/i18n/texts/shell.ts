import type { Translation } from '../translation.js';

export const en = {
  common: {
    cancel: 'Cancel',
    close: 'Close',
    delete: 'Delete',
    deleteNamed: 'Delete {{name}}',
    loading: 'Loading',
    rows_one: '{{count, number}} row',
    rows_other: '{{count, number}} rows',
  },
  errors: {
    unreachable: 'The server cannot be reached. Check your connection and try again.',
    status: 'The server answered with error {{status}}.',
    broken: 'This page could not be shown. Reload it to try again.',
    reload: 'Reload',
    notFound: 'There is no page at this address.',
  },
  sidebar: {
    open: 'Open the menu',
    history: 'Conversations',
    empty: 'Your conversations will appear here.',
    deleteTitle: 'Delete this conversation?',
    deleteText: '“{{name}}” and its answers will be deleted. Your files are kept.',
  },
  destination: {
    title: 'Where your data goes',
    internal: 'Internal model',
    external: 'External model',
    none: 'No model',
    explain: {
      internal: 'Questions and data go to your organisation’s own model.',
      external:
        'Questions, column names, sample rows and query results go to a model outside your organisation.',
      none: 'Nothing leaves this server. Built-in rules answer totals, averages, counts and rankings. For other questions, an administrator has to connect a model.',
    },
    internalOnly: 'Internal-only data is in use, so the external model is ruled out.',
    choose: 'Model for your questions',
  },
};

export const zh: Translation<typeof en> = {
  common: {
    cancel: '取消',
    close: '关闭',
    delete: '删除',
    deleteNamed: '删除“{{name}}”',
    loading: '加载中',
    rows_other: '{{count, number}} 行',
  },
  errors: {
    unreachable: '无法连接服务器，请检查网络后重试。',
    status: '服务器返回了错误（{{status}}）。',
    broken: '页面无法显示，请刷新后重试。',
    reload: '刷新',
    notFound: '该页面不存在。',
  },
  sidebar: {
    open: '打开菜单',
    history: '历史对话',
    empty: '你的对话会显示在这里。',
    deleteTitle: '删除这个对话？',
    deleteText: '“{{name}}”及其中的回答将被删除，文件会保留。',
  },
  destination: {
    title: '数据去向',
    internal: '公司内部模型',
    external: '外部模型',
    none: '未使用模型',
    explain: {
      internal: '问题和数据只会发送给公司内部的模型。',
      external: '问题、列名、样例行和查询结果会发送给公司以外的模型。',
      none: '数据不会离开本服务器。内置规则可以回答合计、平均、计数和排名；其他问题需要管理员先接入模型。',
    },
    internalOnly: '当前用到了仅限内部的数据，因此不会使用外部模型。',
    choose: '提问时使用的模型',
  },
};
