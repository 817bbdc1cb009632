import { PromptRegistry } from '@app/core';
import { Module } from '@nestjs/common';
import { Analyst } from './analyst.service.js';
import { AnalyzeData } from './analyze-data.capability.js';
import { BenchModule } from './bench.module.js';
import { ChartsModule } from './charts/charts.module.js';
import { ChatController } from './chat.controller.js';
import { FileToolsModule } from './files/file-tools.module.js';
import { MemoryModule } from './memory/memory.module.js';
import { PythonModule } from './python/python.module.js';
import { QueryModule } from './query/query.module.js';
import { READY_REQUESTS } from './ready-requests.prompt.js';
import { ResultsModule } from './results/results.module.js';
import { SavedModule } from './saved/saved.module.js';
import { SuggestionsModule } from './suggestions/suggestions.module.js';
import { ToolsModule } from './tools/tools.module.js';

@Module({
  imports: [
    BenchModule,
    ChartsModule,
    FileToolsModule,
    MemoryModule,
    PythonModule,
    QueryModule,
    ResultsModule,
    SavedModule,
    SuggestionsModule,
    ToolsModule,
  ],
  controllers: [ChatController],
  providers: [Analyst, AnalyzeData],
})
export class AnalystModule {
  constructor(prompts: PromptRegistry) {
    for (const prompt of READY_REQUESTS) prompts.register(prompt);
  }
}
