import { serveJobs } from '@app/core';
import { readIntoParquet } from './reading/read-into-parquet.js';

serveJobs(readIntoParquet);
