import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { RootsModule } from '../roots/roots.module.js';
import { Documents } from './documents.service.js';
import { KnowledgeProvider } from './knowledge.provider.js';

@Module({ imports: [RootsModule, TasksModule], providers: [Documents, KnowledgeProvider] })
export class KnowledgeModule {}
