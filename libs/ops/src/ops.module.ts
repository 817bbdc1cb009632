import { AccountsModule, CompanySignInCheck } from '@app/accounts';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { Doctor } from './doctor.service.js';
import { HealthController } from './health.controller.js';

@Module({
  imports: [AccountsModule, TasksModule],
  controllers: [HealthController],
  providers: [CompanySignInCheck, Doctor],
})
export class OpsModule {}
