export { AuditModule } from './audit.module.js';
export { Audit, type WriteResult } from './audit.service.js';
export { AuditStore } from './audit.store.js';
