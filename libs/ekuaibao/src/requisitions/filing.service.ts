import { setTimeout as delay } from 'node:timers/promises';
import { Audit, type WriteResult } from '@app/audit';
import type { AppError, Phrase, TaskContext } from '@app/core';
import { Injectable } from '@nestjs/common';
import { EkuaibaoApi } from '../api/ekuaibao.client.js';
import { OutcomeUnknown, Unreachable } from '../api/failures.js';
import type { Attachment, Flow } from '../api/rows.js';
import { isOwn } from '../documents/documents.service.js';
import { Writers } from '../documents/writers.service.js';
import { attachmentsOf, type Draft, wireForm } from '../draft/index.js';
import { Attachments } from './attachments.service.js';
import type { Course } from './course.js';
import { createOnce, type Found, lookFor, type Sent, type Target } from './create-once.js';
import { tryAgainForm } from './forms.js';
import { deletedSince, leftUnknown, someoneElses } from './requisition-errors.js';

const PATIENCE_MS = 45_000;
const SAVING: Phrase = { en: 'Saving it in Ekuaibao…', zh: '正在保存到易快报…' };

/** It is `unsent` or `unknown` only once its user has given up. */
export type Filed = Extract<Sent, { is: 'made' | 'failed' | 'unsent' }> | { is: 'unknown' };

/** It is stored before anything is sent, and is the same for every attempt and every version of the draft. */
const outerCodeOf = (task: TaskContext): string => task.id;

/** Turns a confirmed draft into one document, or into none. */
@Injectable()
export class Filing {
  constructor(
    private readonly api: EkuaibaoApi,
    private readonly writers: Writers,
    private readonly attachments: Attachments,
    private readonly audit: Audit,
  ) {}

  async file(draft: Draft, course: Course, isInDoubt: boolean): Promise<Filed> {
    const { task } = course;
    for (let mayExist = isInDoubt; ;) {
      await course.report('create', SAVING);
      const sent: Sent = await course.write('create', async (wasCutOff) =>
        this.audited(await createOnce(this.targetOf(draft, course), mayExist || wasCutOff), task),
      );
      if (sent.is === 'failed') return sent;
      if (sent.is === 'made' || sent.is === 'deleted')
        return { ...sent, is: 'made', flow: documentOf(sent, course) };

      mayExist = sent.is === 'unknown';
      if (await course.ask('retry', tryAgainForm(mayExist, task.language))) continue;
      return { is: sent.is };
    }
  }

  /** Before giving up on an attempt that got no answer. Not to find its document proves nothing, so that throws. */
  async lastLook(course: Course, refusal?: AppError): Promise<Flow> {
    return documentOf((await this.look(course)) ?? { is: 'unknown' }, course, refusal);
  }

  /** A task that came back from a backup may have made its document after that backup. */
  async madeSinceBackup(course: Course): Promise<Flow | undefined> {
    const found = await this.look(course);
    return found ? documentOf(found, course) : undefined;
  }

  private look(course: Course): Promise<Found | undefined> {
    const find = (): Promise<Flow | undefined> => this.api.byOuterCode(outerCodeOf(course.task));
    return course.once('look', async () => {
      const found = await lookFor({ find });
      return found && this.audited(found, course.task);
    });
  }

  private async audited<Result extends Sent>(sent: Result, task: TaskContext): Promise<Result> {
    // A backup lacks the entry of a write that began after it.
    if (sent.is === 'made' && sent.wasFound) await this.audit.beginWrite('ekuaibao.create', task.id, {});
    await this.audit.endWrite('ekuaibao.create', task.id, resultOf(sent));
    return sent;
  }

  private targetOf(draft: Draft, course: Course): Target {
    const { task } = course;
    const deadline = Date.now() + PATIENCE_MS;
    return {
      send: () => this.send(draft, course),
      find: () => this.api.byOuterCode(outerCodeOf(task)),
      pause: async (ms) => {
        await delay(ms, null, { signal: task.signal });
        return Date.now() < deadline;
      },
    };
  }

  private async send(draft: Draft, { task, employee }: Course): Promise<Flow> {
    await this.writers.confirm(task.ownerId, employee);
    const attachments: Attachment[] = [];
    for (const { id, name } of attachmentsOf(draft)) {
      attachments.push(await task.once(`upload-${id}`, () => this.upload(task.ownerId, id, name)));
    }
    const form = wireForm(draft, { submitterId: employee.id, outerCode: outerCodeOf(task), attachments });
    await this.audit.beginWrite('ekuaibao.create', task.id, { details: { template: draft.template.name } });
    return this.api.create(form);
  }

  private async upload(userId: number, id: string, name: string): Promise<Attachment> {
    return this.api.upload(name, await this.attachments.contentOf(userId, id)).catch((error: unknown) => {
      // A file that was uploaded twice does no harm, and is no reason to doubt the document.
      throw error instanceof OutcomeUnknown ? new Unreachable(error.why) : error;
    });
  }
}

function resultOf(sent: Sent): WriteResult {
  switch (sent.is) {
    case 'made':
      return { outcome: 'success', target: sent.flow.form.code };
    case 'deleted':
      return { outcome: 'success' };
    case 'failed':
      return sent.mayYetArrive
        ? { outcome: 'unknown' }
        : { outcome: 'failure', details: { code: sent.failure.code } };
    case 'unsent':
      return { outcome: 'failure', details: { code: 'EKUAIBAO_UNREACHABLE' } };
    case 'unknown':
      return { outcome: 'unknown' };
  }
}

function documentOf(found: Found, { task, employee }: Course, refusal?: AppError): Flow {
  if (found.is !== 'made')
    throw found.is === 'deleted' ? deletedSince() : leftUnknown(outerCodeOf(task), refusal);
  if (!isOwn(found.flow, employee)) throw someoneElses();
  return found.flow;
}
