import { AccountsModule, CompanySignInCheck } from '@app/accounts';
import { FilesModule } from '@app/files';
import { LlmModule, ModelsCheck } from '@app/llm';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { Doctor } from './doctor.service.js';
import { HealthController } from './health.controller.js';
import { IntegrationsController } from './integrations.controller.js';
import { Purger } from './purger.service.js';
import { LimitsController } from './usage/limits.controller.js';
import { UsageController } from './usage/usage.controller.js';
import { UsageReport } from './usage/usage.service.js';

@Module({
  imports: [AccountsModule, FilesModule, LlmModule, TasksModule],
  controllers: [HealthController, IntegrationsController, LimitsController, UsageController],
  providers: [CompanySignInCheck, Doctor, ModelsCheck, Purger, UsageReport],
})
export class OpsModule {}
