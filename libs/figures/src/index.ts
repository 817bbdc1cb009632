export * from './check-figures.js';
export type * from './evidence.js';
export type { Figure } from './figures.contract.js';
