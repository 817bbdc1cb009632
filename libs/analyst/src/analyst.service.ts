import { SqlRunner } from '@app/compute';
import { Conversations } from '@app/conversations';
import type { Phrase, Provider, TaskContext } from '@app/core';
import { Files, type FileVersion } from '@app/files';
import { LlmGateway, type ModelRoute, ProviderChoice } from '@app/llm';
import { Injectable } from '@nestjs/common';
import type { Analysis } from './analyst.contract.js';
import { Catalog } from './catalog.js';
import { finishAnalysis } from './finish-analysis.js';
import { condenseHistory, HISTORY_MESSAGES } from './loop/history.js';
import { ModelTurns } from './loop/model-turns.js';
import { ReactLoop } from './loop/react-loop.js';
import { runToolsFirst } from './loop/tools-first.js';
import { Transcript } from './loop/transcript.js';
import { answerWithoutModel } from './without-model.js';
import { type Draft, Workbench } from './workbench.js';

/** A question as it is stored with its task. */
export interface AnalysisJob {
  question: string;
  sessionId: number;
  files: FileVersion[];
  activeTable: string | null;
}

const STARTING: Record<Analysis['mode'], Phrase> = {
  model: { en: 'Asking the model', zh: '正在询问模型' },
  rules: { en: 'Reading the question by rules', zh: '正在按规则解析问题' },
};

/** Answers one question, with a model if there is one that may see the data, and by rules if not. */
@Injectable()
export class Analyst {
  constructor(
    private readonly files: Files,
    private readonly conversations: Conversations,
    private readonly providers: ProviderChoice,
    private readonly gateway: LlmGateway,
    private readonly runner: SqlRunner,
  ) {}

  async analyse(job: AnalysisJob, task: TaskContext): Promise<Analysis> {
    const bench = await this.openBench(job, task);

    // A file may have been marked while the task waited.
    const provider = await task.once('provider', async () =>
      (await this.isInternalOnly(job, task)) && task.provider === 'external'
        ? this.providers.choose({ assistant: 'analyst', internalOnly: true })
        : task.provider,
    );
    const mode = provider ? 'model' : 'rules';
    await task.emit('start', { type: 'progress', step: mode, text: STARTING[mode][task.language] });

    const draft = provider
      ? await this.answerWithModel(job, bench, provider)
      : await answerWithoutModel(bench, job.activeTable);
    return finishAnalysis(bench, draft, mode);
  }

  async openBench(job: AnalysisJob, task: TaskContext): Promise<Workbench> {
    const files = await Promise.all(job.files.map((file) => this.files.openVersion(task.ownerId, file)));
    return new Workbench(job.question, new Catalog(files, job.activeTable), task, this.runner);
  }

  private async answerWithModel(job: AnalysisJob, bench: Workbench, provider: Provider): Promise<Draft> {
    const { task, catalog } = bench;
    // More exchanges than will be used, because repeats and failures drop out.
    const history = condenseHistory(await this.conversations.exchangesBefore(task.id, HISTORY_MESSAGES * 2));
    const route = async (): Promise<ModelRoute> => ({
      provider,
      internalOnly: await this.isInternalOnly(job, task),
    });
    const model = new ModelTurns(this.gateway, task, route);
    const briefing = { question: job.question, history, findings: await runToolsFirst(bench) };
    return new ReactLoop(bench, model, new Transcript(briefing, catalog, task)).run();
  }

  private async isInternalOnly({ sessionId }: AnalysisJob, task: TaskContext): Promise<boolean> {
    return task.internalOnly || (await this.conversations.get(task.ownerId, sessionId)).internal_only;
  }
}
