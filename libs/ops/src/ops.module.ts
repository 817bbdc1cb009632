import { AccountsModule, CompanySignInCheck } from '@app/accounts';
import { LlmModule, ModelsCheck } from '@app/llm';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { Doctor } from './doctor.service.js';
import { HealthController } from './health.controller.js';
import { IntegrationsController } from './integrations.controller.js';
import { Purger } from './purger.service.js';
import { UsageController } from './usage/usage.controller.js';
import { UsageReport } from './usage/usage.service.js';

@Module({
  imports: [AccountsModule, LlmModule, TasksModule],
  controllers: [HealthController, IntegrationsController, UsageController],
  providers: [CompanySignInCheck, Doctor, ModelsCheck, Purger, UsageReport],
})
export class OpsModule {}
