export { ComputeModule } from './compute.module.js';
export { zipArchive } from './sql/export/zip.js';
export { PythonRunner, type TaskPython } from './python-runner.service.js';
export type { BlockOutput, PrintedTable, PrintSource } from './python/protocol.js';
export { QueryHistory } from './query-history.store.js';
export type { QueryRun } from './query-run.entity.js';
export { type QueryRequest, SqlRunner } from './sql-runner.service.js';
export type * from './sql/query.js';
export { sqlResult } from './sql/sql-result.js';
