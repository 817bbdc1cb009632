export { keyOf } from './forms.js';
export { type EndedTask, TaskCensus } from './task-census.store.js';
export { TaskPurge } from './task-purge.store.js';
export { TaskWorker } from './task-worker.service.js';
export { TasksModule } from './tasks.module.js';
export { type NumberedEvent, Tasks } from './tasks.service.js';
