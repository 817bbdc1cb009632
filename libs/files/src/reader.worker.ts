import { endWithParent, serveJobs } from '@app/core';
import { readIntoParquet } from './reading/read-into-parquet.js';

endWithParent();
serveJobs(readIntoParquet);
