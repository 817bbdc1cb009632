import { type Caller, CapabilityRegistry, type Ending, type TaskContext, type TaskInfo } from '@app/core';
import { TokenLimit } from '@app/llm';
import { Injectable } from '@nestjs/common';
import { type AcceptedAnalysis, type AnalysisJob, AnalysisRecords } from './analysis-records.service.js';
import { AnalysisCapability } from './analysis.capability.js';
import { type Analysis, type Question, questionSchema } from './analyst.contract.js';
import { Analyst } from './analyst.service.js';
import { Memories } from './memory/memories.service.js';

@Injectable()
export class AnalyzeData extends AnalysisCapability<Question, AnalysisJob> {
  readonly name = 'analyze_data';
  readonly description =
    "Hands a question about the user's spreadsheets to Atrium's own analyst, which computes the answer and checks every figure in it. " +
    'Returns the report as `reply`, with its `results` and `charts`. Pass on its numbers, units and warnings unchanged, and do not rely on a figure marked unverified. ' +
    'With no model on the server (`mode` is `rules`) it knows only common questions: totals, averages, counts, rankings, shares, trends, comparisons and charts. ' +
    'When `answered` is false, rephrase the question, or write the SQL yourself with query_data. It may ask the user which column is meant.';
  readonly version = 1;
  readonly input = questionSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly analyst: Analyst,
    records: AnalysisRecords,
    private readonly memories: Memories,
    private readonly tokenLimit: TokenLimit,
  ) {
    super(records);
    registry.register(this);
  }

  async accept(question: Question, caller: Caller, taskId: string): Promise<AcceptedAnalysis> {
    const accepted = await this.records.begin(question, caller, taskId, {
      in_words: { active_table: question.active_table },
    });
    // Refused now, the question leaves no failed exchange in its session.
    if (accepted.provider) await this.tokenLimit.check(caller.userId);
    return accepted;
  }

  run(job: AnalysisJob, task: TaskContext): Promise<Analysis> {
    return this.analyst.analyse(job, task);
  }

  override async settle(job: AnalysisJob, ending: Ending<Analysis>, task: TaskInfo): Promise<void> {
    await super.settle(job, ending, task);
    if (!('output' in ending) || !ending.output.answered) return;
    const catalog = await this.records.catalogOf(task.ownerId, job);
    await this.memories.remember(task.ownerId, job, ending.output, catalog);
  }
}
