import type { Translation } from '../translation.js';

export const en = {
  forms: { title: 'Waiting for you' },
};

export const zh: Translation<typeof en> = {
  forms: { title: '待我回答' },
};
