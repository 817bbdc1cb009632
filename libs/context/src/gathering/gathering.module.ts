import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { Gatherer } from './gatherer.service.js';
import { Pieces } from './pieces.service.js';
import { Providers } from './providers.service.js';
import { Scrubber } from './scrubber.service.js';

@Module({
  imports: [TasksModule],
  providers: [Gatherer, Pieces, Providers, Scrubber],
  exports: [Gatherer, Providers, Scrubber],
})
export class GatheringModule {}
