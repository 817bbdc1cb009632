export * from './check-figures.js';
export type * from './evidence.js';
export type { Figure } from './figures.contract.js';
export * from './figure-warnings.js';
export * from './markdown.js';
