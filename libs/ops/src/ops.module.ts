import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { Doctor } from './doctor.service.js';
import { HealthController } from './health.controller.js';

@Module({ imports: [TasksModule], controllers: [HealthController], providers: [Doctor] })
export class OpsModule {}
