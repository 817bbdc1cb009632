import { SqlRunner } from '@app/compute';
import type { Caller } from '@app/core';
import { Files } from '@app/files';
import { Injectable } from '@nestjs/common';
import { Catalog } from '../catalog.js';
import { Refusal, type Setting } from '../rules/plan.js';
import { reasons } from '../rules/reasons.js';
import { understand } from '../rules/understand.js';
import type { SuggestedQuestions } from '../suggestions.contract.js';
import { candidateQuestions } from './candidates.js';

const MOST_SUGGESTIONS = 6;
const MOST_SEARCHED_ROWS = 10_000;

@Injectable()
export class Suggestions {
  constructor(
    private readonly files: Files,
    private readonly runner: SqlRunner,
  ) {}

  /** Only questions that the rules understand as they stand, so that each works with no model and no form. */
  async about(caller: Caller, fileIds: number[], tableName: string | null): Promise<SuggestedQuestions> {
    const catalog = new Catalog(await this.files.openLatest(caller, fileIds), tableName);
    const table = catalog.named('df');
    // The rules look for a question's words among the cells. That seldom changes how one of these is read,
    // and in long tables it costs seconds for each.
    const isLong = catalog.tables.reduce((sum, { rows }) => sum + rows, 0) > MOST_SEARCHED_ROWS;
    const setting: Setting = {
      catalog,
      activeTable: table,
      language: caller.language,
      now: Date.now(),
      lookUp: async (sql) => (isLong ? [] : this.runner.read(sql, catalog.queryTables)),
      ask: () => Promise.reject(new Refusal(reasons.unknownShape())),
    };

    const questions: string[] = [];
    for (const question of new Set(candidateQuestions(table).map((phrase) => phrase[caller.language]))) {
      if (questions.length === MOST_SUGGESTIONS) break;
      if (!('why' in (await understand(question, setting)))) questions.push(question);
    }
    return { active_table: table.name, questions };
  }
}
