import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { RootsCheck } from './roots.check.js';
import { Roots } from './roots.service.js';

@Module({ imports: [TasksModule], providers: [Roots, RootsCheck], exports: [Roots] })
export class RootsModule {}
