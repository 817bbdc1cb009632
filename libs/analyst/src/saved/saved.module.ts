import { DatabaseModule } from '@app/database';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { BenchModule } from '../bench.module.js';
import { ListSavedAnalyses } from './list-saved-analyses.capability.js';
import { RunSavedAnalysis } from './run-saved-analysis.capability.js';
import { SavedAnalyses } from './saved-analyses.service.js';
import { SavedAnalysis } from './saved-analysis.entity.js';
import { SavedAnalysisStore } from './saved-analysis.store.js';
import { SavedController } from './saved.controller.js';

@Module({
  imports: [BenchModule, DatabaseModule, TypeOrmModule.forFeature([SavedAnalysis])],
  controllers: [SavedController],
  providers: [ListSavedAnalyses, RunSavedAnalysis, SavedAnalyses, SavedAnalysisStore],
})
export class SavedModule {}
