export * from './abridge.js';
export * from './app-error.js';
export * from './capability.js';
export * from './clip.js';
export type * from './context-provider.js';
// Types alone: zod would double the start-up time of every command and child process.
export type * from './core.contract.js';
export * from './escape-pattern.js';
export type * from './form.contract.js';
export * from './group-by.js';
export * from './installation.js';
export * from './invalid-input.js';
export * from './parse-json.js';
export * from './process-pool.js';
export * from './registry.js';
export * from './serve-jobs.js';
export * from './sql-text.js';
export * from './suspension.js';
export * from './viewer.js';
