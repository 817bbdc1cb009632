import { randomUUID } from 'node:crypto';
import { SqlRunner } from '@app/compute';
import { Conversations } from '@app/conversations';
import { type Caller, clip, maySee, notFound, type Viewer, withheld } from '@app/core';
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
    const { catalog, ...past } = await this.records.find({ userId: ownerId }, task_id);
    if (catalog instanceof Error) throw catalog;
    const recipe = await makeRecipe(
      { ...past, catalog },
      name ?? clip(past.question.replace(/\s+/g, ' '), DEFAULT_NAME_LENGTH),
    );
    const { session_id } = await this.tasks.status(ownerId, task_id);
    return this.add(ownerId, recipe, await this.conversations.sourcesOf(ownerId, session_id!));
  }

  async add(ownerId: number, recipe: Recipe, fileIds: number[] = []): Promise<SavedAnalysisView> {
    const saved = await this.store.save({ ownerId, recipe, fileIds, createdAt: Date.now() });
    return viewOf(saved, await this.files.internalOnlyIds(ownerId));
  }

  async list(viewer: Viewer): Promise<SavedAnalysisView[]> {
    const internalFiles = await this.files.internalOnlyIds(viewer.userId);
    return (await this.store.list({ ownerId: viewer.userId }))
      .map((saved) => viewOf(saved, internalFiles))
      .filter(({ internal_only }) => maySee(viewer, internal_only));
  }

  async get(viewer: Viewer, id: number): Promise<SavedAnalysis> {
    const [saved] = await this.store.list({ ownerId: viewer.userId, id });
    if (!saved) throw notFound({ en: 'The saved analysis', zh: '该已保存的分析' });
    const { internal_only } = viewOf(saved, await this.files.internalOnlyIds(viewer.userId));
    if (!maySee(viewer, internal_only)) throw withheld();
    return saved;
  }

  rename(ownerId: number, id: number, name: string): Promise<SavedAnalysisView> {
    return this.database.transaction(async () => {
      const saved = await this.get({ userId: ownerId }, id);
      const renamed = await this.store.save({ ...saved, recipe: { ...saved.recipe, name } });
      return viewOf(renamed, await this.files.internalOnlyIds(ownerId));
    });
  }

  async remove(ownerId: number, id: number): Promise<void> {
    await this.get({ userId: ownerId }, id);
    await this.store.remove(id);
  }

  async preview(caller: Caller, id: number, { file_ids, ...choices }: PreviewRequest): Promise<Preview> {
    const { userId, language } = caller;
    const { recipe } = await this.get(caller, id);
    const catalog = new Catalog(await this.files.openLatest(caller, file_ids), null);
    const request = { tables: catalog.queryTables, maxRows: KEPT_ROWS, requestId: randomUUID(), userId };
    const lookUp: LookUp = async (sql) => (await this.runner.runDirect({ ...request, sql })).rows;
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
