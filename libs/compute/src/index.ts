export { ComputeModule } from './compute.module.js';
export { SqlRunner } from './sql-runner.service.js';
export type { QueryResult, QueryTable, TablePart } from './sql/query.js';
