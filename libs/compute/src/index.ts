export { ComputeModule } from './compute.module.js';
export { SqlRunner } from './sql-runner.service.js';
export type { QueryResult, QueryTable } from './sql/query.js';
