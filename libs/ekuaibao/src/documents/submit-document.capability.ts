import {
  AppError,
  type Caller,
  type Capability,
  CapabilityRegistry,
  type TaskContext,
  type TaskPins,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import type { Flow } from '../api/rows.js';
import {
  type DocumentCode,
  documentCodeSchema,
  type ExpenseResult,
  expenseResultSchema,
} from '../expenses.contract.js';
import { Employees } from '../tenant/employees.service.js';
import { SUBMIT_DOCUMENT } from './documents.prompt.js';
import { Documents } from './documents.service.js';
import { submitQuestion } from './messages.js';
import { canSubmit, stateText } from './states.js';
import { Submissions } from './submissions.service.js';

const notSubmittable = (flow: Flow): AppError =>
  new AppError('wrong_state', 'NOT_SUBMITTABLE', {
    en: `Only a draft or a document that was sent back can be submitted. The state of ${flow.form.code}: ${stateText(flow, 'en').toLowerCase()}.`,
    zh: `只有草稿或被驳回的单据可以提交。${flow.form.code} 当前状态：${stateText(flow, 'zh')}。`,
  });

@Injectable()
export class SubmitDocument implements Capability<DocumentCode, DocumentCode, ExpenseResult> {
  readonly name = 'submit_document';
  readonly description = SUBMIT_DOCUMENT;
  readonly effect = 'overwrites';
  readonly reachesOutside = true;
  readonly version = 1;
  readonly input = documentCodeSchema;
  readonly output = expenseResultSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly employees: Employees,
    private readonly documents: Documents,
    private readonly submissions: Submissions,
  ) {
    registry.register(this);
  }

  accept(job: DocumentCode, { language }: Caller): Promise<TaskPins & { job: DocumentCode }> {
    return Promise.resolve({ job, language, sessionId: null, provider: null, internalOnly: false });
  }

  async run({ code }: DocumentCode, task: TaskContext): Promise<ExpenseResult> {
    const employee = await task.once('employee', () => this.employees.of(task.ownerId));
    const flow = await task.once('document', () => this.documents.own(employee, code));
    if (!canSubmit(flow)) throw notSubmittable(flow);
    const message = submitQuestion(flow)[task.language];
    return this.submissions.submit(
      { flow, employee, confirmation: { kind: 'question', message, fields: [] } },
      task,
    );
  }

  async settle(): Promise<void> {}
}
