import type { Translation } from '../translation.js';

export const en = {
  charts: {
    downloadReport: 'Download report',
    notLoaded: 'The chart library could not be loaded. Reload the page to try again.',
  },
};

export const zh: Translation<typeof en> = {
  charts: {
    downloadReport: '下载报告',
    notLoaded: '图表组件加载失败，请刷新页面重试。',
  },
};
