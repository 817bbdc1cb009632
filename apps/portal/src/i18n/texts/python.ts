import type { Translation } from '../translation.js';

export const en = {
  python: {
    title: 'Python',
    on: 'On',
    off: 'Off',
    onHelp:
      'The sandbox passed its self-test. A model can use pandas, scipy and matplotlib on the chosen tables, with no network and no other files.',
    offHelp:
      'Python is off. Models use SQL and the built-in tools and charts, and cannot draw figures with code.',
  },
};

export const zh: Translation<typeof en> = {
  python: {
    title: 'Python',
    on: '已开启',
    off: '未开启',
    onHelp:
      '沙箱已通过自检。模型可以对所选的表使用 pandas、scipy 和 matplotlib，但不能联网，也读不到其他文件。',
    offHelp: 'Python 未开启。模型使用 SQL 以及内置的工具和图表，不能用代码绘图。',
  },
};
