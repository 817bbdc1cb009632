import { randomUUID } from 'node:crypto';
import { SqlRunner } from '@app/compute';
import { Conversations } from '@app/conversations';
import { type Caller, clip, notFound } from '@app/core';
import { Database } from '@app/database';
import { Files } from '@app/files';
import { Tasks } from '@app/tasks';
import { Injectable } from '@nestjs/common';
import { AnalysisRecords } from '../analysis-records.service.js';
import { KEPT_ROWS } from '../analyst.contract.js';
import { Catalog } from '../catalog.js';
import type { Preview, PreviewRequest, Recipe, SavedAnalysisView, SaveRequest } from '../saved.contract.js';
import { makeRecipe } from './recipe/make-recipe.js';
import type { LookUp } from './run/held-values.js';
import { planRun } from './run/plan-run.js';
import type { SavedAnalysis } from './saved-analysis.entity.js';
import { SavedAnalysisStore } from './saved-analysis.store.js';

const DEFAULT_NAME_LENGTH = 80;

@Injectable()
export class SavedAnalyses {
  constructor(
    private readonly database: Database,
    private readonly store: SavedAnalysisStore,
    private readonly records: AnalysisRecords,
    private readonly conversations: Conversations,
    private readonly files: Files,
    private readonly tasks: Tasks,
    private readonly runner: SqlRunner,
  ) {}

  async save(ownerId: number, { task_id, name }: SaveRequest): Promise<SavedAnalysisView> {
    const past = await this.records.find(ownerId, task_id);
    const recipe = await makeRecipe(
      past,
      name ?? clip(past.question.replace(/\s+/g, ' '), DEFAULT_NAME_LENGTH),
    );
    const { session_id } = await this.tasks.status(ownerId, task_id);
    return this.add(ownerId, recipe, await this.conversations.sourcesOf(ownerId, session_id!));
  }

  async add(ownerId: number, recipe: Recipe, fileIds: number[] = []): Promise<SavedAnalysisView> {
    const saved = await this.store.save({ ownerId, recipe, fileIds, createdAt: Date.now() });
    return viewOf(saved, await this.files.internalOnlyIds(ownerId));
  }

  async list(ownerId: number): Promise<SavedAnalysisView[]> {
    const internalFiles = await this.files.internalOnlyIds(ownerId);
    return (await this.store.list({ ownerId })).map((saved) => viewOf(saved, internalFiles));
  }

  async get(ownerId: number, id: number): Promise<SavedAnalysis> {
    const [saved] = await this.store.list({ ownerId, id });
    if (!saved) throw notFound({ en: 'The saved analysis', zh: '该已保存的分析' });
    return saved;
  }

  rename(ownerId: number, id: number, name: string): Promise<SavedAnalysisView> {
    return this.database.transaction(async () => {
      const saved = await this.get(ownerId, id);
      const renamed = await this.store.save({ ...saved, recipe: { ...saved.recipe, name } });
      return viewOf(renamed, await this.files.internalOnlyIds(ownerId));
    });
  }

  async remove(ownerId: number, id: number): Promise<void> {
    await this.get(ownerId, id);
    await this.store.remove(id);
  }

  async preview(
    { userId, language }: Caller,
    id: number,
    { file_ids, ...choices }: PreviewRequest,
  ): Promise<Preview> {
    const { recipe } = await this.get(userId, id);
    const files = await Promise.all(
      [...new Set(file_ids)].map((fileId) => this.files.openLatest(userId, fileId)),
    );
    const catalog = new Catalog(files, null);
    const request = { tables: catalog.queryTables, maxRows: KEPT_ROWS, requestId: randomUUID(), userId };
    const lookUp: LookUp = async (sql) =>
      (await this.runner.run({ ...request, sql, signal: new AbortController().signal })).rows;
    return (await planRun(recipe, catalog, choices, lookUp, language)).preview;
  }
}

function viewOf(
  { id, recipe, fileIds, createdAt }: SavedAnalysis,
  internalFiles: Set<number>,
): SavedAnalysisView {
  return {
    id,
    name: recipe.name,
    sheets: [...new Set(recipe.tables.map(({ sheet }) => sheet))],
    parameters: [...(recipe.period ? ['period'] : []), ...recipe.parameters.map(({ name }) => name)],
    internal_only: fileIds.some((fileId) => internalFiles.has(fileId)),
    created_at: new Date(createdAt).toISOString(),
  };
}
