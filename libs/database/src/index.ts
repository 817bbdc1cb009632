export { TimeColumn } from './columns.js';
export { during, notAmong } from './conditions.js';
export { Database } from './database.js';
export { DatabaseModule } from './database.module.js';
export { deleteBatch } from './delete-batch.js';
export { isOutage } from './outage.js';
export { StoredValues } from './stored-values.store.js';
export { WakeUps } from './wake-ups.js';
