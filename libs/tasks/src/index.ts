export { TaskWorker } from './task-worker.service.js';
export { TasksModule } from './tasks.module.js';
export { Tasks } from './tasks.service.js';
