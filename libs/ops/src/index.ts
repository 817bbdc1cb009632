export { integrationsOf } from './audit/integrations.js';
export { backUp } from './backup/back-up.js';
export type { Summary as BackupSummary } from './backup/layout.js';
export { restore } from './backup/restore.js';
export { type Diagnosis, Doctor } from './doctor.service.js';
export { Metrics } from './metrics/metrics.service.js';
export { OpsModule } from './ops.module.js';
export { Purger } from './purger.service.js';
