export * from './app-error.js';
export * from './capability.js';
export * from './core.contract.js';
export * from './installation.js';
export * from './invalid-input.js';
export * from './process-pool.js';
export * from './serve-jobs.js';
export * from './sql-text.js';
