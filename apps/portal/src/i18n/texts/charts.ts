import type { Translation } from '../translation.js';

export const en = {
  charts: {
    downloadReport: 'Download report',
    asTable: 'Show as a table',
    notLoaded: 'The chart library could not be loaded. Reload the page to try again.',
  },
};

export const zh: Translation<typeof en> = {
  charts: {
    downloadReport: '下载报告',
    asTable: '以表格查看',
    notLoaded: '图表组件加载失败，请刷新页面重试。',
  },
};
