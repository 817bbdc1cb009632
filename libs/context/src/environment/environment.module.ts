import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { EnvironmentProvider } from './environment.provider.js';

@Module({ imports: [TasksModule], providers: [EnvironmentProvider] })
export class EnvironmentModule {}
