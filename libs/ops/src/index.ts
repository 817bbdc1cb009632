export { type Diagnosis, Doctor } from './doctor.service.js';
export { OpsModule } from './ops.module.js';
export { Purger } from './purger.service.js';
