import { DatabaseModule } from '@app/database';
import { JournalModule } from '@app/journal';
import { Module } from '@nestjs/common';
import { LlmGateway } from './llm-gateway.js';
import { ProviderChoice } from './provider-choice.js';
import { ProviderController } from './provider.controller.js';

@Module({
  imports: [DatabaseModule, JournalModule],
  controllers: [ProviderController],
  providers: [LlmGateway, ProviderChoice],
  exports: [LlmGateway, ProviderChoice],
})
export class LlmModule {}
