import { Conversations } from '@app/conversations';
import type { Phrase, Provider, TaskContext } from '@app/core';
import { LlmGateway, type ModelRoute, ProviderChoice } from '@app/llm';
import { Injectable } from '@nestjs/common';
import type { AnalysisJob } from './analysis-records.service.js';
import type { Analysis } from './analyst.contract.js';
import { Benches } from './benches.service.js';
import { finishAnalysis } from './finish-analysis.js';
import { condenseHistory, HISTORY_MESSAGES } from './loop/history.js';
import { ModelTurns } from './loop/model-turns.js';
import { ReactLoop } from './loop/react-loop.js';
import { runToolsFirst } from './loop/tools-first.js';
import { Transcript } from './loop/transcript.js';
import { Memories } from './memory/memories.service.js';
import { unappliedMemory } from './memory/unapplied.js';
import { answerWithoutModel } from './without-model.js';
import type { Draft, Workbench } from './workbench.js';

const STARTING: Record<Analysis['mode'], Phrase> = {
  model: { en: 'Asking the model', zh: '正在询问模型' },
  rules: { en: 'Reading the question by rules', zh: '正在按规则解析问题' },
};

/** Answers one question, with a model if there is one that may see the data, and by rules if not. */
@Injectable()
export class Analyst {
  constructor(
    private readonly benches: Benches,
    private readonly conversations: Conversations,
    private readonly memories: Memories,
    private readonly providers: ProviderChoice,
    private readonly gateway: LlmGateway,
  ) {}

  async analyse(job: AnalysisJob, task: TaskContext): Promise<Analysis> {
    // A file may have been marked while the task waited.
    const provider = await task.once('provider', async () =>
      (await this.isInternalOnly(job, task)) && task.provider === 'external'
        ? this.providers.choose({ assistant: 'analyst', internalOnly: true })
        : task.provider,
    );
    const mode = provider ? 'model' : 'rules';
    await task.emit('start', { type: 'progress', step: mode, text: STARTING[mode][task.language] });

    return this.benches.use(job, task, async (bench) => {
      const draft = await (provider ? this.withModel(job, bench, provider) : this.withRules(job, bench));
      return finishAnalysis(bench, draft, mode);
    });
  }

  private async withModel(job: AnalysisJob, bench: Workbench, provider: Provider): Promise<Draft> {
    const { task, charts } = bench;
    // More exchanges than will be used, because repeats and failures drop out.
    const history = condenseHistory(await this.conversations.exchangesBefore(task.id, HISTORY_MESSAGES * 2));
    const memory = await task.once('memory', () => this.memories.recall(task.ownerId, job));
    const route = async (): Promise<ModelRoute> => ({
      provider,
      internalOnly: await this.isInternalOnly(job, task),
    });
    const model = new ModelTurns(this.gateway, task, route);
    const [findings, hasPython] = await Promise.all([runToolsFirst(bench), bench.hasPython()]);
    const briefing = { question: job.question, history, memory, findings, hasPython };

    const guessedCharts = charts.length;
    const draft = await new ReactLoop(bench, model, new Transcript(briefing, bench.catalog, task)).run();
    // A chart that keywords led to gives way to one that the model chose.
    if (charts.length > guessedCharts || !draft.answered) charts.splice(0, guessedCharts);
    return draft;
  }

  private async withRules(job: AnalysisJob, bench: Workbench): Promise<Draft> {
    const draft = await answerWithoutModel(bench, job.activeTable);
    const project = draft.answered ? await this.memories.project(bench.task.ownerId) : [];
    return { ...draft, remarks: [...draft.remarks, ...unappliedMemory(project, bench)] };
  }

  private async isInternalOnly({ sessionId }: AnalysisJob, task: TaskContext): Promise<boolean> {
    return task.internalOnly || (await this.conversations.get(task.ownerId, sessionId)).internal_only;
  }
}
