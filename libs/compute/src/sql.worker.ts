import { serveJobs } from '@app/core';
import { runQuery } from './sql/run-query.js';

serveJobs(runQuery);
