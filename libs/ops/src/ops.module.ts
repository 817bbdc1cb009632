import { AccountsModule, CompanySignInCheck } from '@app/accounts';
import { AuditModule } from '@app/audit';
import { DatabaseModule } from '@app/database';
import { FilesModule } from '@app/files';
import { LlmModule, ModelsCheck } from '@app/llm';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { AuditPages } from './audit/audit-pages.service.js';
import { AuditController } from './audit/audit.controller.js';
import { Doctor } from './doctor/doctor.service.js';
import { HealthController } from './health/health.controller.js';
import { Readiness } from './health/readiness.service.js';
import { IntegrationsController } from './integrations.controller.js';
import { MetricsController } from './metrics/metrics.controller.js';
import { Metrics } from './metrics/metrics.service.js';
import { Purger } from './purger.service.js';
import { LimitsController } from './usage/limits.controller.js';
import { UsageController } from './usage/usage.controller.js';
import { UsageReport } from './usage/usage.service.js';

@Module({
  imports: [AccountsModule, AuditModule, DatabaseModule, FilesModule, LlmModule, TasksModule],
  controllers: [
    AuditController,
    HealthController,
    IntegrationsController,
    LimitsController,
    MetricsController,
    UsageController,
  ],
  providers: [AuditPages, CompanySignInCheck, Doctor, Metrics, ModelsCheck, Purger, Readiness, UsageReport],
})
export class OpsModule {}
