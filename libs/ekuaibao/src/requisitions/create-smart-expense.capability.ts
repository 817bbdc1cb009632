import { Settings } from '@app/config';
import {
  AppError,
  type Caller,
  type Capability,
  CapabilityRegistry,
  type Phrase,
  type TaskContext,
  type TaskPins,
} from '@app/core';
import { ProviderChoice } from '@app/llm';
import { Injectable } from '@nestjs/common';
import { ifRefused } from '../api/failures.js';
import type { Flow } from '../api/rows.js';
import { Documents } from '../documents/documents.service.js';
import { arrivedLate, notSubmitted, submitted } from '../documents/messages.js';
import { canSubmit } from '../documents/states.js';
import { Submissions } from '../documents/submissions.service.js';
import { afterRefusal, type Draft, revalidate } from '../draft/index.js';
import {
  type ExpenseRequest,
  expenseRequestSchema,
  type ExpenseResult,
  expenseResultSchema,
} from '../expenses.contract.js';
import { checkGivenFields } from '../mapping/given-fields.js';
import { Directories } from '../tenant/directories.service.js';
import { Employees } from '../tenant/employees.service.js';
import { Templates } from '../tenant/templates.service.js';
import { Attachments } from './attachments.service.js';
import { ComputedFields } from './computed-fields.service.js';
import { Course } from './course.js';
import { type Accepted, type Consent, Drafting, type RequisitionJob } from './drafting.service.js';
import { type Filed, Filing } from './filing.service.js';
import { nothingAsked, withNothingMade } from './requisition-errors.js';
import { CREATE_EXPENSE } from './requisitions.prompt.js';

/** The API calls an outdated version of a template, or of a line's, "deleted". */
const STALE_VERSION = /模[板版]已删除/;

const NOTHING_MADE: Phrase = { en: 'Nothing was made.', zh: '未创建任何单据。' };

@Injectable()
export class CreateSmartExpense implements Capability<ExpenseRequest, RequisitionJob, ExpenseResult> {
  readonly name = 'create_smart_expense';
  readonly description = CREATE_EXPENSE;
  readonly effect = 'adds';
  readonly reachesOutside = true;
  readonly version = 1;
  readonly input = expenseRequestSchema;
  readonly output = expenseResultSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly settings: Settings,
    private readonly providers: ProviderChoice,
    private readonly employees: Employees,
    private readonly templates: Templates,
    private readonly directories: Directories,
    private readonly attachments: Attachments,
    private readonly computed: ComputedFields,
    private readonly drafting: Drafting,
    private readonly filing: Filing,
    private readonly documents: Documents,
    private readonly submissions: Submissions,
  ) {
    registry.register(this);
  }

  async accept(
    request: ExpenseRequest,
    { userId, language }: Caller,
  ): Promise<TaskPins & { job: RequisitionJob }> {
    const { attachment_ids: ids, ...asked } = request;
    if (!asked.user_input && !asked.template && Object.keys(asked.fields ?? {}).length === 0)
      throw nothingAsked();
    checkGivenFields(asked.fields ?? {});
    const attachments = await Promise.all(
      [...new Set(ids)].map((id) => this.attachments.describe(userId, id)),
    );
    const provider = await this.providers.choose({ assistant: 'ekuaibao', internalOnly: false });
    return { job: { ...asked, attachments }, language, provider, sessionId: null, internalOnly: false };
  }

  async run(job: RequisitionJob, task: TaskContext): Promise<ExpenseResult> {
    await this.attachments.keep(task.ownerId, job.attachments);
    const employee = await task.once('employee', () => this.employees.of(task.ownerId));
    const course = new Course(
      task,
      employee,
      this.directories.for(employee),
      this.settings.ekuaibao.timeZone,
    );

    const prepared = await this.drafting.prepare(job, course);
    let consent: Consent = prepared ? await this.drafting.agreeOn(prepared, course) : { draft: null };
    const wasRestored = await task.wasRestored();
    let isInDoubt = false;
    while (consent.draft) {
      const filed = await this.filing.file(consent.draft, course, isInDoubt);
      if (filed.is === 'made') {
        return (isInDoubt || wasRestored) && filed.wasFound
          ? this.finishLate(filed.flow, course)
          : this.finish(filed.flow, consent, course);
      }
      isInDoubt ||= filed.is === 'failed' ? Boolean(filed.mayYetArrive) : filed.is === 'unknown';
      consent = filed.is === 'failed' ? await this.mend(filed, consent, course) : { draft: null };
    }
    if (isInDoubt) return this.finishLate(await this.filing.lastLook(course, consent.refusal), course);
    const madeSince = wasRestored && (await this.filing.madeSinceBackup(course));
    if (madeSince) return this.finishLate(madeSince, course);
    if (consent.refusal) throw withNothingMade(consent.refusal);
    return { document: null, message: consent.handOver ?? NOTHING_MADE[task.language] };
  }

  async settle(): Promise<void> {}

  /** Turns a refusal into a draft that may pass. The user's consent holds for as long as no value changes. */
  private async mend(
    { failure, reason = '' }: Extract<Filed, { is: 'failed' }>,
    { draft, submit }: Accepted,
    course: Course,
  ): Promise<Consent> {
    const mended = STALE_VERSION.test(reason)
      ? await course.patiently('revalidate', () => this.onNewestTemplate(draft, course))
      : { draft: afterRefusal(draft, reason), changed: true };
    if (!mended) return { draft: null };
    if (!mended.draft) return { draft: null, refusal: AppError.revive(failure) };
    return mended.changed ? this.drafting.agreeOn(mended.draft, course) : { draft: mended.draft, submit };
  }

  private async onNewestTemplate(
    draft: Draft,
    course: Course,
  ): Promise<{ draft?: Draft; changed?: boolean }> {
    const template = await this.templates.refresh(draft.template.id).catch(ifRefused(undefined));
    // The same again would be refused again.
    if (!template || JSON.stringify(template) === JSON.stringify(draft.template)) return {};
    return revalidate(draft, template, course.context());
  }

  private async finish(flow: Flow, { draft, submit }: Accepted, course: Course): Promise<ExpenseResult> {
    const { task, employee } = course;
    await course.once('learn', async () => {
      await this.computed.learn(draft, flow);
      await this.drafting.learnAliases(task.ownerId, draft);
      await this.attachments.remove(task.ownerId, draft.attachments);
    });
    if (submit && canSubmit(flow)) return this.submissions.submit({ flow, employee }, task);
    // One that was found again after an outage may have been submitted in Ekuaibao since.
    const message = canSubmit(flow) ? notSubmitted(flow) : submitted(flow);
    return {
      document: await this.documents.view(flow, employee, task.language),
      message: message[task.language],
    };
  }

  /** It may hold values that the user has changed or declined since, so it is not submitted. */
  private async finishLate(flow: Flow, { task, employee }: Course): Promise<ExpenseResult> {
    const document = await this.documents.view(flow, employee, task.language);
    return { document, message: arrivedLate(flow)[task.language] };
  }
}
