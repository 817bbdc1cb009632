import type { Translation } from '../translation.js';

export const en = {};

export const zh: Translation<typeof en> = {};
