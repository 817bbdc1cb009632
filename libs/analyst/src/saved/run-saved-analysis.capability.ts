import { Conversations } from '@app/conversations';
import { type Caller, CapabilityRegistry, type TaskContext, type TaskPins } from '@app/core';
import { Injectable } from '@nestjs/common';
import { type AnalysisJob, AnalysisRecords } from '../analysis-records.service.js';
import { AnalysisCapability } from '../analysis.capability.js';
import type { Analysis } from '../analyst.contract.js';
import { Benches } from '../benches.service.js';
import { finishAnalysis } from '../finish-analysis.js';
import { type Choices, type Recipe, type SavedRun, savedRunSchema } from '../saved.contract.js';
import { timelessName } from './run/labels.js';
import { checkChoices } from './run/plan-run.js';
import { repeat } from './run/repeat.js';
import { SavedAnalyses } from './saved-analyses.service.js';

const REPEAT = { en: 'Repeat: ', zh: '重复运行：' };

/** It carries its recipe, so that deleting the saved analysis does not stop a run. */
interface RunJob extends AnalysisJob {
  recipe: Recipe;
  choices: Choices;
}

@Injectable()
export class RunSavedAnalysis extends AnalysisCapability<SavedRun, RunJob> {
  readonly name = 'run_saved_analysis';
  readonly description =
    "Repeats one of the user's saved analyses on other files, such as this month's, with the same code and no model. Find its id with list_saved_analyses. " +
    'Returns a report as analyze_data does. When `answered` is false, `reply` names the sheets or columns that the files lack: ' +
    'confirm with the user what takes their place, and call again with `mapping`.';
  readonly version = 1;
  readonly input = savedRunSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly saved: SavedAnalyses,
    records: AnalysisRecords,
    private readonly conversations: Conversations,
    private readonly benches: Benches,
  ) {
    super(records);
    registry.register(this);
  }

  async accept(run: SavedRun, caller: Caller, taskId: string): Promise<TaskPins & { job: RunJob }> {
    const { saved_analysis_id, session_id, file_ids, ...choices } = run;
    const { recipe, fileIds } = await this.saved.get(caller, saved_analysis_id);
    checkChoices(recipe, choices);

    // The aliases and titles are in the recipe's language, so the report is too.
    const { language } = recipe;
    const message = REPEAT[language] + timelessName(recipe, choices);
    const { job, ...pins } = await this.records.begin({ message, session_id, file_ids }, caller, taskId);
    await this.conversations.addSources(caller.userId, job.sessionId, fileIds);
    const { internal_only: internalOnly } = await this.conversations.get(caller.userId, job.sessionId);
    return { ...pins, language, internalOnly, provider: null, job: { ...job, recipe, choices } };
  }

  run(job: RunJob, task: TaskContext): Promise<Analysis> {
    return this.benches.use(job, task, async (bench) =>
      finishAnalysis(bench, await repeat(job.recipe, job.choices, bench), 'rules'),
    );
  }
}
