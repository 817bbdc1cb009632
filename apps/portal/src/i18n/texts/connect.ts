import type { Translation } from '../translation.js';

export const en = {
  connect: { title: 'Connect an app' },
};

export const zh: Translation<typeof en> = {
  connect: { title: '连接应用' },
};
