import { setTimeout as delay } from 'node:timers/promises';
import { Audit, type WriteResult } from '@app/audit';
import { AppError, type Form, type Phrase, type TaskContext } from '@app/core';
import { Injectable } from '@nestjs/common';
import { EkuaibaoApi } from '../api/ekuaibao.client.js';
import { ifUnavailable, OutcomeUnknown } from '../api/failures.js';
import type { Flow } from '../api/rows.js';
import type { ExpenseResult } from '../expenses.contract.js';
import { Directories } from '../tenant/directories.service.js';
import type { Employee } from '../tenant/directory.js';
import { approverForm, type Step, stepsOf, wireSteps, withChoices } from './approvers.js';
import { Documents } from './documents.service.js';
import * as say from './messages.js';
import { canSubmit } from './states.js';
import { Writers } from './writers.service.js';

const READ_BACK_PAUSES_MS = [0, 200, 400, 800, 1600, 3000];

interface Report {
  flow: Flow | null;
  message: Phrase;
}

export interface Submission {
  flow: Flow;
  employee: Employee;
  /** Asked unless the choice of approvers stands for the user's consent. */
  confirmation?: Omit<Form, 'id'>;
}

const hasMoved = (now: Flow, before: Flow): boolean =>
  now.state !== before.state || now.logs.length > before.logs.length;

/** Sends a saved document to its approvers. It exists whatever happens here, so a failure is a message beside it. */
@Injectable()
export class Submissions {
  constructor(
    private readonly api: EkuaibaoApi,
    private readonly directories: Directories,
    private readonly documents: Documents,
    private readonly writers: Writers,
    private readonly audit: Audit,
  ) {}

  async submit(submission: Submission, task: TaskContext): Promise<ExpenseResult> {
    const { flow, message } = await this.askAndSend(submission, task).catch((error: unknown) => {
      if (!(error instanceof AppError)) throw error;
      return this.unsubmitted(submission, error.text);
    });
    const document = flow && (await this.documents.view(flow, submission.employee, task.language));
    return { document, message: message[task.language] };
  }

  /** A form may have been open for days, while the document was submitted or deleted in Ekuaibao. */
  private async unsubmitted({ flow: earlier, employee }: Submission, reason?: Phrase): Promise<Report> {
    const flow = await this.documents.find(employee, earlier.form.code).catch(ifUnavailable(earlier));
    if (!flow) return { flow: null, message: say.deleted(earlier) };
    return { flow, message: canSubmit(flow) ? say.notSubmitted(flow, reason) : say.submitted(flow) };
  }

  private async askAndSend({ flow, employee, confirmation }: Submission, task: TaskContext): Promise<Report> {
    const directory = this.directories.for(employee);
    const formFor = (steps: Step[]): typeof confirmation =>
      approverForm(flow.form.code, steps, task.language);

    let steps = await task.once('plan', async () => stepsOf(await this.api.plan(flow.id), directory));
    let form = formFor(steps) ?? confirmation;
    for (let round = 1; form; round++) {
      const reply = await task.ask(`expense-approvers-${round}`, form);
      if (reply.action !== 'accept') return this.unsubmitted({ flow, employee });
      steps = await task.once(`approvers-${round}`, () => withChoices(steps, reply.values, directory));
      form = formFor(steps);
    }
    await task.emit('submit', { type: 'progress', step: 'submit', text: say.SUBMITTING[task.language] });
    return task.writeOutside('submit', (wasCutOff) => this.send({ flow, employee }, steps, wasCutOff, task));
  }

  private async send(
    { flow, employee }: Submission,
    steps: Step[],
    wasCutOff: boolean,
    task: TaskContext,
  ): Promise<Report> {
    const reading = this.documents.own(employee, flow.form.code);
    const before = await (wasCutOff ? reading.catch(ifUnavailable(undefined)) : reading);
    if (!before) return { flow, message: say.submissionUnknown(flow) };
    if (!canSubmit(before) || (wasCutOff && hasMoved(before, flow))) {
      return this.readBack(before, flow, true, task);
    }

    await this.writers.confirm(task.ownerId, employee);
    await this.audit.beginWrite('ekuaibao.submit', task.id, { target: flow.form.code });
    try {
      await this.api.submit(flow.id, wireSteps(steps));
    } catch (error) {
      if (error instanceof OutcomeUnknown) return this.readBack(before, before, false, task);
      if (error instanceof AppError)
        await this.endWrite(task, { outcome: 'failure', details: { code: error.code } });
      throw error;
    }
    return this.readBack({ ...before, state: 'pending' }, before, true, task);
  }

  /** A check inside Ekuaibao may bounce what it has taken, so only the state afterwards tells. */
  private async readBack(last: Flow, before: Flow, isTaken: boolean, task: TaskContext): Promise<Report> {
    let flow = last;
    for (const pause of READ_BACK_PAUSES_MS) {
      await delay(pause, null, { signal: task.signal });
      flow = (await this.api.byId(flow.id).catch(ifUnavailable(undefined))) ?? flow;
      isTaken ||= hasMoved(flow, before);
      if (isTaken && flow.state !== 'pending') break;
    }
    if (!isTaken) return { flow, message: say.submissionUnknown(flow) };

    await this.endWrite(task, { outcome: 'success', details: { state: flow.state } });
    if (flow.state === 'pending') return { flow, message: say.stillPending(flow) };
    return { flow, message: canSubmit(flow) ? say.bounced(flow) : say.submitted(flow) };
  }

  private endWrite(task: TaskContext, result: WriteResult): Promise<void> {
    return this.audit.endWrite('ekuaibao.submit', task.id, result);
  }
}
