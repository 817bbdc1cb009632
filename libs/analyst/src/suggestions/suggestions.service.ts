import { type QueryTable, SqlRunner } from '@app/compute';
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
const MOST_VALUES = 5000;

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
    const tables = catalog.queryTables.map((one) => withoutIds(one, catalog));
    const setting: Setting = {
      catalog,
      activeTable: table,
      language: caller.language,
      now: Date.now(),
      lookUp: (sql) => this.runner.read(sql, tables),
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

/** The rules look for each question's words among the cells. In a long column of ids, that only costs seconds. */
function withoutIds(table: QueryTable, catalog: Catalog): QueryTable {
  const isIds = catalog
    .named(table.name)
    .columns.map(({ type, distinct }) => type === 'text' && distinct > MOST_VALUES);
  const parts = table.parts.map((part) => ({
    ...part,
    cells: part.cells.map((cell, at) => (isIds[at] ? { text: '' } : cell)),
  }));
  return { ...table, parts };
}
