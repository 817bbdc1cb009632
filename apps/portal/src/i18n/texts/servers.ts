import type { Translation } from '../translation.js';

export const en = {
  servers: { title: 'Outside tools' },
};

export const zh: Translation<typeof en> = {
  servers: { title: '外部工具' },
};
