export { TimeColumn } from './columns.js';
export { during, notAmong } from './conditions.js';
export { Database } from './database.js';
export { DatabaseModule } from './database.module.js';
export { StoredValues } from './stored-values.store.js';
