import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { RootsModule } from '../roots/roots.module.js';
import { CodeProvider } from './code.provider.js';

@Module({ imports: [RootsModule, TasksModule], providers: [CodeProvider] })
export class CodeModule {}
