import { Settings } from '@app/config';
import { Conversations } from '@app/conversations';
import {
  AppError,
  type Caller,
  type Ending,
  type Language,
  type TaskInfo,
  type TaskPins,
  type Viewer,
} from '@app/core';
import { FILE_PURGED, Files, type FileVersion } from '@app/files';
import { Journal } from '@app/journal';
import { questionLanguage } from '@app/language';
import { ProviderChoice } from '@app/llm';
import { Injectable } from '@nestjs/common';
import type { Analysis, AnswerMetadata, Question, QuestionMetadata } from './analyst.contract.js';
import { Catalog } from './catalog.js';
import { withHtml } from './charts/embed.js';

/** A question as it is stored with its task. */
export interface AnalysisJob {
  question: string;
  sessionId: number;
  files: FileVersion[];
  activeTable: string | null;
}

export interface PastAnalysis {
  question: string;
  analysis: Omit<Analysis, 'session_id'>;
  fileNames: string[];
  /** The readings that it used, even if a file has been corrected or deleted since. Once one is purged, the refusal. */
  catalog: Catalog | AppError;
  language: Language;
  answeredAt: string;
}

export type RepeatableAnalysis = PastAnalysis & { catalog: Catalog };

export type AcceptedAnalysis = TaskPins & { job: AnalysisJob };

/** Keeps every kind of analysis in a session, as a question and its answer. */
@Injectable()
export class AnalysisRecords {
  constructor(
    private readonly settings: Settings,
    private readonly conversations: Conversations,
    private readonly files: Files,
    private readonly providers: ProviderChoice,
    private readonly journal: Journal,
  ) {}

  async begin(
    question: Question,
    caller: Caller,
    taskId: string,
    details?: Pick<QuestionMetadata, 'in_words'>,
  ): Promise<AcceptedAnalysis> {
    const { userId } = caller;
    const { id: sessionId, file_ids: remembered } = await this.conversations.enter(
      userId,
      'analyst',
      question.session_id,
    );

    const files = await (question.file_ids.length > 0
      ? this.files.openLatest(caller, question.file_ids)
      : this.files.openLatest(caller, remembered).catch(rememberedFileIsGone));
    const catalog = new Catalog(files, question.active_table ?? null);
    const fileIds = files.map(({ id }) => id);
    await this.conversations.addQuestion(
      userId,
      { sessionId, taskId, content: question.message },
      fileIds,
      details,
    );

    const { internal_only: internalOnly } = await this.conversations.get(userId, sessionId);
    return {
      sessionId,
      internalOnly,
      language: questionLanguage(question.message, catalog.names, caller.language),
      provider: await this.providers.choose({
        assistant: 'analyst',
        requested: question.provider,
        internalOnly,
      }),
      job: {
        question: question.message,
        sessionId,
        files: files.map(({ id, version }) => ({ id, version })),
        activeTable: (question.active_table && catalog.active?.name) || null,
      },
    };
  }

  async end(job: AnalysisJob, ending: Ending<Analysis>, task: TaskInfo): Promise<void> {
    const { question, sessionId } = job;
    const { content, metadata } = answerOf(job, ending, task);
    await this.conversations.addAnswer({ sessionId, taskId: task.id, content, metadata });
    this.journal.write('chat_logs', {
      request_id: task.id,
      user_id: task.ownerId,
      session_id: sessionId,
      question,
      reply: content,
      ...('error' in metadata
        ? metadata
        : { steps: metadata.agent_steps, turns: metadata.agent_turns, mode: metadata.mode }),
      duration_ms: Date.now() - task.now,
    });
  }

  present(analysis: Analysis): Analysis {
    return { ...analysis, charts: analysis.charts.map((chart) => withHtml(chart, this.settings)) };
  }

  async find(viewer: Viewer, taskId: string): Promise<PastAnalysis> {
    const [question, answer] = await this.conversations.exchange(viewer, 'analyst', taskId);
    const metadata = answer?.metadata as AnswerMetadata | undefined;
    if (!question || !answer || !metadata || !('basis' in metadata)) throw noAnalysis();
    const { basis, ...analysis } = metadata;
    return {
      question: question.content,
      analysis: { ...analysis, reply: answer.content },
      fileNames: await Promise.all(basis.files.map(({ id }) => this.files.nameOf(viewer.userId, id))),
      catalog: await this.catalogOf(viewer.userId, {
        files: basis.files,
        activeTable: basis.active_table,
      }).catch(ifPurged),
      language: basis.language,
      answeredAt: answer.created_at,
    };
  }

  async catalogOf(userId: number, job: Pick<AnalysisJob, 'files' | 'activeTable'>): Promise<Catalog> {
    const files = await Promise.all(job.files.map((file) => this.files.openVersion(userId, file)));
    return new Catalog(files, job.activeTable);
  }
}

function answerOf(
  { files, activeTable }: AnalysisJob,
  ending: Ending<Analysis>,
  { language }: TaskInfo,
): { content: string; metadata: AnswerMetadata } {
  if ('failure' in ending) {
    const message = ending.failure.text[language];
    return { content: message, metadata: { error: { code: ending.failure.code, message } } };
  }
  const { reply, session_id, ...metadata } = ending.output;
  return { content: reply, metadata: { ...metadata, basis: { files, active_table: activeTable, language } } };
}

function ifPurged(error: unknown): AppError {
  if (error instanceof AppError && error.code === FILE_PURGED) return error;
  throw error;
}

function noAnalysis(): AppError {
  return new AppError('wrong_state', 'NO_ANALYSIS', {
    en: 'This task has no analysis: it has failed, or has not ended yet.',
    zh: '该任务没有分析结果：任务失败或尚未结束。',
  });
}

/** Going on with the remaining files would answer a different question without saying so. */
function rememberedFileIsGone(error: unknown): never {
  if (!(error instanceof AppError && error.kind === 'not_found')) throw error;
  throw new AppError('not_found', 'FILE_DELETED', {
    en: 'A file of this session has been deleted. Choose the files to ask about.',
    zh: '本会话使用的文件已被删除，请重新选择文件。',
  });
}
