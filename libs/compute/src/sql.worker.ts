import { serveJobs } from '@app/core';
import { exportResult } from './sql/export/export-result.js';
import type { WorkerJob } from './sql/query.js';
import { runQuery } from './sql/run-query.js';
import { findSources } from './sql/sources/find-sources.js';

serveJobs<WorkerJob, unknown>((job) => {
  if (job.kind === 'query') return runQuery(job);
  return job.kind === 'sources' ? findSources(job) : exportResult(job);
});
