import { AuditModule } from '@app/audit';
import { DatabaseModule } from '@app/database';
import { JournalModule } from '@app/journal';
import { NetworkModule } from '@app/network';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ConnectionTestController } from './connection-test.controller.js';
import { ConnectionTest } from './connection-test.js';
import { LlmGateway } from './llm-gateway.js';
import { ModelCall } from './model-call.entity.js';
import { ModelCalls } from './model-calls.store.js';
import { ProviderChoice } from './provider-choice.js';
import { ProviderController } from './provider.controller.js';
import { TokenLimit } from './token-limit.js';

@Module({
  imports: [AuditModule, DatabaseModule, JournalModule, NetworkModule, TypeOrmModule.forFeature([ModelCall])],
  controllers: [ConnectionTestController, ProviderController],
  providers: [ConnectionTest, LlmGateway, ModelCalls, ProviderChoice, TokenLimit],
  exports: [ConnectionTest, LlmGateway, ModelCalls, ProviderChoice, TokenLimit],
})
export class LlmModule {}
