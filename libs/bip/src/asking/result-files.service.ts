import { Conversations } from '@app/conversations';
import { AppError, type Caller, notFound } from '@app/core';
import { Files } from '@app/files';
import type { FileDetail } from '@app/files/files.contract.js';
import { Injectable } from '@nestjs/common';
import { bipAnswerSchema } from '../bip.contract.js';
import { KeptAnswers } from './kept-answers.store.js';

const storedSchema = bipAnswerSchema.pick({ results: true, data_source: true, complete: true });

@Injectable()
export class ResultFiles {
  constructor(
    private readonly conversations: Conversations,
    private readonly kept: KeptAnswers,
    private readonly files: Files,
  ) {}

  /** Saves the rows as they were when the question was answered. */
  async save(caller: Caller, taskId: string, resultId: string): Promise<FileDetail> {
    const [, message] = await this.conversations.exchange(caller, 'bip', taskId);
    const answer = storedSchema.safeParse(message?.metadata).data;
    const result = answer?.results.find(({ id }) => id === resultId);
    if (!answer || !result) throw notFound({ en: 'The result', zh: '该结果' });

    const rows = (await this.kept.find(taskId, 'longResults'))?.[resultId] ?? result.rows;
    if (rows.length < result.row_count)
      throw new AppError('bad_input', 'RESULT_TOO_LARGE', {
        en: 'This result was too long to keep whole. Ask a narrower question.',
        zh: '该结果过长，未能完整保存。请缩小问题的范围。',
      });
    // The file outlives the warning in the answer.
    const name = `${answer.data_source.split('/').at(-1)}${answer.complete ? '' : '-incomplete'}`;
    return this.files.addTable(caller, { name, columns: result.columns, rows }, { internalOnly: true });
  }
}
