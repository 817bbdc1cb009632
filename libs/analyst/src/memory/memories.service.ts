import { createHash } from 'node:crypto';
import { Conversations } from '@app/conversations';
import { AppError, clip, maySee, notFound, type Viewer } from '@app/core';
import { Database } from '@app/database';
import { Files } from '@app/files';
import { indexed, mostRelevant } from '@app/language';
import { Injectable } from '@nestjs/common';
import type { AnalysisJob } from '../analysis-records.service.js';
import type { Analysis } from '../analyst.contract.js';
import type { Catalog } from '../catalog.js';
import type { MemoryChange, MemoryView, NewMemory } from '../memory.contract.js';
import type { Memory } from './memory.entity.js';
import type { Recalled } from './memory.prompt.js';
import { MemoryStore } from './memory.store.js';
import { summaryOf } from './summary.js';

const RECALLED = 5;
const RECALLED_LENGTH = 600;
const KEPT_SUMMARIES = 500;
/** All of it goes into every prompt. */
const MAX_PROJECT_LENGTH = 8000;

@Injectable()
export class Memories {
  constructor(
    private readonly database: Database,
    private readonly store: MemoryStore,
    private readonly conversations: Conversations,
    private readonly files: Files,
  ) {}

  async list(viewer: Viewer, kind?: Memory['kind']): Promise<MemoryView[]> {
    const internalFiles = await this.files.internalOnlyIds(viewer.userId);
    return (await this.store.list({ ownerId: viewer.userId, ...(kind && { kind }) }))
      .map((memory) => viewOf(memory, internalFiles))
      .filter(({ internal_only }) => maySee(viewer, internal_only));
  }

  add(ownerId: number, memory: NewMemory): Promise<MemoryView> {
    return this.write({ ...memory, ownerId, fileIds: [] });
  }

  change(ownerId: number, id: number, change: MemoryChange): Promise<MemoryView> {
    return this.database.transaction(async () =>
      this.write({ ...(await this.owned(ownerId, id)), ...change }),
    );
  }

  async remove(ownerId: number, id: number): Promise<void> {
    await this.owned(ownerId, id);
    await this.store.remove({ id });
  }

  async project(ownerId: number): Promise<string[]> {
    return (await this.store.list({ ownerId, kind: 'project' })).map(({ content }) => content);
  }

  /**
   * What was made from an internal-only file is recalled only in a session that is internal-only itself. The
   * session takes on the files behind all that it recalls, in case one of them is marked later.
   */
  async recall(ownerId: number, job: AnalysisJob): Promise<Recalled> {
    const { internal_only: staysInside, file_ids: own } = await this.conversations.get(
      ownerId,
      job.sessionId,
    );
    const barred = staysInside ? new Set<number>() : await this.files.internalOnlyIds(ownerId);
    const allowed = (await this.store.list({ ownerId })).filter((memory) => !isMadeFrom(memory, barred));
    const project = allowed.filter(({ kind }) => kind === 'project').sort((a, b) => a.id - b.id);
    const summaries = mostRelevant(
      allowed.filter(({ kind }) => kind === 'auto').map(indexed),
      job.question,
      RECALLED,
    );

    const sources = [...project, ...summaries]
      .flatMap(({ fileIds }) => fileIds)
      .filter((id) => !own.includes(id));
    if (sources.length > 0) await this.conversations.addSources(ownerId, job.sessionId, sources);
    return {
      project: project.map(({ content }) => content),
      summaries: summaries.map(({ content }) => clip(content, RECALLED_LENGTH)),
    };
  }

  async remember(ownerId: number, job: AnalysisJob, analysis: Analysis, catalog: Catalog): Promise<void> {
    const asked = JSON.stringify([job.question, job.files.map(({ id }) => id)]);
    const subject = createHash('sha256').update(asked).digest('hex');
    const fileIds = await this.conversations.sourcesOf(ownerId, job.sessionId);
    const summary = summaryOf(job.question, analysis, catalog);
    await this.store.remove({ ownerId, subject });
    await this.store.save({ ...summary, ownerId, fileIds, subject, updatedAt: Date.now() });
    await this.store.keepLatestSummaries(ownerId, KEPT_SUMMARIES);
  }

  private write(memory: Omit<Memory, 'id' | 'subject' | 'updatedAt'>): Promise<MemoryView> {
    return this.database.transaction(async () => {
      const saved = await this.store.save({ ...memory, subject: null, updatedAt: Date.now() });
      const { length } = (await this.project(memory.ownerId)).join('');
      if (memory.kind === 'project' && length > MAX_PROJECT_LENGTH) throw projectMemoryFull(length);
      return viewOf(saved, await this.files.internalOnlyIds(memory.ownerId));
    });
  }

  private async owned(ownerId: number, id: number): Promise<Memory> {
    const [memory] = await this.store.list({ ownerId, id });
    if (!memory) throw notFound({ en: 'The memory entry', zh: '该条记忆' });
    return memory;
  }
}

function isMadeFrom({ fileIds }: Memory, files: Set<number>): boolean {
  return fileIds.some((id) => files.has(id));
}

function viewOf(memory: Memory, internalFiles: Set<number>): MemoryView {
  const { id, kind, content, tags, updatedAt } = memory;
  const internalOnly = isMadeFrom(memory, internalFiles);
  return {
    id,
    kind,
    content,
    tags,
    internal_only: internalOnly,
    updated_at: new Date(updatedAt).toISOString(),
  };
}

function projectMemoryFull(length: number): AppError {
  return new AppError('bad_input', 'MEMORY_FULL', {
    en: `Project memory would have ${length} characters, and holds at most ${MAX_PROJECT_LENGTH}. Shorten or delete an entry.`,
    zh: `项目记忆将达到 ${length} 个字符，上限为 ${MAX_PROJECT_LENGTH}。请缩短或删除部分条目。`,
  });
}
