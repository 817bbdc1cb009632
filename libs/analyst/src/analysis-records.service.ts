import { Conversations } from '@app/conversations';
import { AppError, type Caller, type Ending, type TaskInfo, type TaskPins } from '@app/core';
import { Files, type OpenFile } from '@app/files';
import { Journal } from '@app/journal';
import { questionLanguage } from '@app/language';
import { ProviderChoice } from '@app/llm';
import { Injectable } from '@nestjs/common';
import type { Analysis, AnswerMetadata, Question } from './analyst.contract.js';
import type { AnalysisJob } from './analyst.service.js';
import { Catalog } from './catalog.js';

export type AcceptedAnalysis = TaskPins & { job: AnalysisJob };

/** Keeps every kind of analysis in a session, as a question and its answer. */
@Injectable()
export class AnalysisRecords {
  constructor(
    private readonly conversations: Conversations,
    private readonly files: Files,
    private readonly providers: ProviderChoice,
    private readonly journal: Journal,
  ) {}

  async begin(question: Question, caller: Caller, taskId: string): Promise<AcceptedAnalysis> {
    const { userId } = caller;
    const { id: sessionId, file_ids: remembered } =
      typeof question.session_id === 'number'
        ? await this.conversations.get(userId, question.session_id)
        : await this.conversations.create(userId);

    const files = await (question.file_ids.length > 0
      ? this.open(userId, question.file_ids)
      : this.open(userId, remembered).catch(rememberedFileIsGone));
    const catalog = new Catalog(files, question.active_table ?? null);
    const fileIds = files.map(({ id }) => id);
    await this.conversations.addQuestion(userId, { sessionId, taskId, content: question.message }, fileIds);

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

  async end({ question, sessionId }: AnalysisJob, ending: Ending<Analysis>, task: TaskInfo): Promise<void> {
    const { content, metadata } = answerOf(ending, task);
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

  private async open(userId: number, ids: number[]): Promise<OpenFile[]> {
    const files: OpenFile[] = [];
    for (const id of new Set(ids)) files.push(await this.files.openLatest(userId, id));
    return files;
  }
}

function answerOf(
  ending: Ending<Analysis>,
  { language }: TaskInfo,
): { content: string; metadata: AnswerMetadata } {
  if ('failure' in ending) {
    const message = ending.failure.text[language];
    return { content: message, metadata: { error: { code: ending.failure.code, message } } };
  }
  const { reply, session_id, ...metadata } = ending.output;
  return { content: reply, metadata };
}

/** Going on with the remaining files would answer a different question without saying so. */
function rememberedFileIsGone(error: unknown): never {
  if (!(error instanceof AppError && error.kind === 'not_found')) throw error;
  throw new AppError('not_found', 'FILE_DELETED', {
    en: 'A file of this session has been deleted. Choose the files to ask about.',
    zh: '本会话使用的文件已被删除，请重新选择文件。',
  });
}
