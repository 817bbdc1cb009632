import { createHash } from 'node:crypto';
import { AppError } from '@app/core';
import { countTokens } from '@app/llm';
import type { Field, Row } from '../../nova/portal.js';
import type { Desk } from '../desk.js';
import type { TaskModel } from '../task-model.js';
import { outOf } from '../wording.js';
import { type Chunk, chunksOf } from './chunks.js';
import { inParallel } from './in-parallel.js';
import { askToMerge, askToRead, findingSchema } from './reading.prompt.js';

const MAX_CHUNKS = 60;
/** The gateway serves calls in order, so more would hold up everyone else's questions. */
const CHUNKS_AT_ONCE = 6;
/** For the rules, the reply's schema, and a correction of the reply. */
const RESERVED_TOKENS = 700;

export interface Finding {
  text: string;
  /** Those that the model names, or else all that it was given. */
  rows: Row[];
}

/** Has the model read records a chunk at a time, and keeps count of those that went unread. */
export class Reader {
  readonly rowsRead: Row[] = [];
  private given = 0;
  private chunks = 0;
  private readonly failures: AppError[] = [];

  constructor(
    private readonly desk: Desk,
    private readonly model: TaskModel,
    private readonly question: string,
    private readonly label: string,
  ) {}

  async read(rows: Row[], fields: Field[]): Promise<Finding[]> {
    if (rows.length === 0) return [];
    const maxTokens = this.model.promptTokens - RESERVED_TOKENS - countTokens(this.question);
    const chunks = chunksOf(rows, fields, maxTokens).slice(0, MAX_CHUNKS - this.chunks);
    this.given += rows.length;
    this.chunks += chunks.length;
    await this.desk.progress('read', {
      en: `Reading ${rows.length} records`,
      zh: `正在阅读 ${rows.length} 条记录`,
    });
    return (await inParallel(chunks, CHUNKS_AT_ONCE, (chunk) => this.readChunk(chunk))).flat();
  }

  async merge(findings: Finding[]): Promise<string> {
    const texts = [...new Set(findings.map(({ text }) => text))];
    if (texts.length === 1) return texts[0]!;
    await this.desk.progress('merge', { en: 'Merging the findings', zh: '正在汇总' });
    const messages = askToMerge(this.question, texts, this.desk.task.language);
    const merged = await this.ask(texts.join('\n'), () => this.model.complete(messages));
    if (!(merged instanceof AppError)) return merged;
    this.desk.remarks.push({
      en: 'The model could not merge its findings, so they are given one after another.',
      zh: '模型未能汇总各部分的结果，以上按顺序列出。',
    });
    return texts.join('\n');
  }

  /** Throws if the model read nothing, since that is its failure and no answer. */
  reportGap(): void {
    const [failure] = this.failures;
    if (failure && this.rowsRead.length === 0) throw failure;
    if (this.rowsRead.length === this.given) return;
    const share = outOf(this.rowsRead.length, this.given);
    const [failed, all] = [this.failures.length, this.chunks];
    const cause = failure
      ? {
          en: `${failed} of ${all} chunks failed. ${failure.text.en}`,
          zh: `${all} 批中有 ${failed} 批失败。${failure.text.zh}`,
        }
      : { en: 'There are too many for one question, so narrow it.', zh: '记录过多，请缩小问题的范围。' };
    this.desk.gaps.push({
      en: `The model read only ${share.en} records. ${cause.en}`,
      zh: `模型只阅读了 ${share.zh}记录。${cause.zh}`,
    });
  }

  private async readChunk({ rows, text }: Chunk): Promise<Finding[]> {
    const messages = askToRead(this.question, this.label, text, this.desk.task.language);
    const reply = await this.ask(text, () => this.model.extract(messages, findingSchema));
    if (reply instanceof AppError) {
      this.failures.push(reply);
      return [];
    }
    this.rowsRead.push(...rows);
    if (!reply.found || !reply.answer?.trim()) return [];
    const ids = reply.record_ids?.map(String) ?? [];
    const named = rows.filter(({ id }) => ids.includes(id));
    return [{ text: reply.answer.trim(), rows: named.length > 0 ? named : rows }];
  }

  /** The step is named after its material, since a replay may find other rows. */
  private async ask<Reply>(material: string, call: () => Promise<Reply>): Promise<Reply | AppError> {
    try {
      return await this.desk.task.once(`read:${createHash('sha256').update(material).digest('hex')}`, call);
    } catch (error) {
      if (error instanceof AppError && error.kind === 'outside_failure') return error;
      throw error;
    }
  }
}
