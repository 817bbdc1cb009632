import { SqlRunner } from '@app/compute';
import { Settings } from '@app/config';
import type { TaskContext } from '@app/core';
import type { Cell } from '@app/figures';
import { LlmGateway } from '@app/llm';
import { Injectable } from '@nestjs/common';
import type { BipAnswer } from '../bip.contract.js';
import type { Portal } from '../nova/portal.js';
import type { Plan } from '../planning/plan.js';
import { compute } from './compute.js';
import { count } from './counts.js';
import { Desk, type Draft } from './desk.js';
import { finishAnswer } from './finish-answer.js';
import { textOnly } from './markdown.js';
import { plain } from './plain-text.js';
import { readRecords } from './reading/read-records.js';
import { listRecords, showRecord } from './records.js';
import { TaskModel } from './task-model.js';
import { listTeachers } from './teachers.js';

const NEEDS_MODEL = {
  en: 'This question needs a model, and none is configured.',
  zh: '该问题需要模型才能回答，但目前尚未配置模型。',
};

export interface Answered {
  answer: Omit<BipAnswer, 'session_id'>;
  /** By a result's id, where it has more rows than the answer holds. */
  longResults: Record<string, Cell[][]>;
}

/** Carries out a plan. */
@Injectable()
export class Answerer {
  constructor(
    private readonly settings: Settings,
    private readonly runner: SqlRunner,
    private readonly gateway: LlmGateway,
  ) {}

  /** `asked` is in the user's own words, while the model may have written the plan's question. */
  async answer(plan: Plan, asked: string, portal: Portal, task: TaskContext): Promise<Answered> {
    const desk = new Desk(task, portal, await portal.site(), this.settings.bip, this.runner);
    const draft = await this.draft(desk, plan);
    return { answer: finishAnswer(desk, plan, draft, asked), longResults: desk.longResults };
  }

  private async draft(desk: Desk, { work, question }: Plan): Promise<Draft> {
    const { task } = desk;
    switch (work.kind) {
      case 'none': {
        const reason = plain(work.reason[task.language]);
        return { ...textOnly(reason, false), quotes: [reason] };
      }
      case 'details':
        return showRecord(desk, work);
      case 'list':
        return listRecords(desk, work);
      case 'count':
        return count(desk, work);
      case 'teachers':
        return listTeachers(desk, work.source);
      case 'compute':
      case 'read': {
        if (!task.provider) return textOnly(NEEDS_MODEL[task.language], false);
        const model = new TaskModel(this.gateway, task.provider, task);
        return work.kind === 'compute'
          ? compute(desk, model, question, work.sources)
          : readRecords(desk, model, question, work);
      }
    }
  }
}
