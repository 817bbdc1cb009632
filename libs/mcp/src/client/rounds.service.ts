import { addAbortListener } from 'node:events';
import { Audit } from '@app/audit';
import { AppError, type TaskContext } from '@app/core';
import { Network } from '@app/network';
import { Tasks } from '@app/tasks';
import type { ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/client';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { ServerCall, ServerResult } from '../servers.contract.js';
import { Connection, type Needs, type Retry } from './connection.client.js';
import { OpenCall, type Question } from './open-call.js';
import { ProgressEvents } from './progress-events.js';
import { interrupted, notOffered } from './server-errors.js';
import { type ServerEntry, ServerList } from './server-list.service.js';
import { serverResult } from './server-result.js';

type Said =
  { kind: 'result'; result: ServerResult } | { kind: 'question'; request: ElicitRequestParams } | Needs;

/** What the server said next. `wasLate` when it had stopped waiting for the answer to the question before. */
export type Turn = Said & { wasLate?: boolean };

export interface Round {
  job: ServerCall;
  task: TaskContext;
  key: string;
}

/** Each exchange with a server is a step of the task, and no replay sends anything twice. */
@Injectable()
export class Rounds implements OnApplicationShutdown {
  /** By task. A call to a 2025 server stays here while its task is suspended, and is lost with the process. */
  private readonly openCalls = new Map<string, OpenCall>();

  constructor(
    private readonly servers: ServerList,
    private readonly network: Network,
    private readonly tasks: Tasks,
    private readonly audit: Audit,
  ) {}

  call(round: Round, retry?: Retry): Promise<Turn> {
    const { job, task } = round;
    return this.atMostOnce(round, async (server) => {
      const connection = new Connection(server, this.network);
      addAbortListener(task.signal, () => connection.close());
      const tool = (await connection.open()).find(({ name }) => name === job.tool);
      if (!tool) {
        connection.close();
        throw notOffered(job.server, job.tool);
      }
      // The arguments are left out, since they are the content of the user's work.
      if (!tool.annotations?.readOnlyHint)
        await this.audit.beginWrite('mcp.call', task.id, { target: `${job.server}/${job.tool}` });
      const call = new OpenCall(connection, tool, { ...retry, arguments: job.arguments });
      this.openCalls.set(task.id, call);
      addAbortListener(task.signal, () => this.end(task.id));
      return this.listen(call, round);
    });
  }

  /** Answers the question of a call that is still open. */
  answer(round: Round, result: ElicitResult): Promise<Turn> {
    const { job, task } = round;
    return this.atMostOnce(round, async () => {
      const call = this.openCalls.get(task.id);
      if (!call?.asked) throw interrupted(job.server);
      addAbortListener(task.signal, () => this.end(task.id));
      const wasLate = call.asked.withdrawn.aborted;
      call.asked.answer(result);
      return { ...(await this.listen(call, round)), wasLate };
    });
  }

  end(taskId: string): void {
    const call = this.openCalls.get(taskId);
    this.openCalls.delete(taskId);
    call?.connection.close();
  }

  onApplicationShutdown(): void {
    for (const taskId of this.openCalls.keys()) this.end(taskId);
  }

  private atMostOnce(
    { job, task, key }: Round,
    exchange: (server: ServerEntry) => Promise<Turn>,
  ): Promise<Turn> {
    const step = async (wasCutOff: boolean): Promise<Turn> => {
      if (wasCutOff) throw interrupted(job.server);

      const text = { en: `Waiting for ${job.server}`, zh: `正在等待 ${job.server}` }[task.language];
      await task.emit(key, { type: 'progress', step: 'call', text });
      return exchange(await this.servers.allowing(job.server, job.tool));
    };
    return task.writeOutside(key, step, { cancellable: true });
  }

  private async listen(call: OpenCall, { job, task, key }: Round): Promise<Said> {
    const events = new ProgressEvents(task, key);
    const next = await call
      .next((progress) => events.add(progress))
      .finally(() => events.stored)
      .catch((error: unknown) => this.auditAndThrow(error, task));
    if (next.kind === 'result') await this.audit.endWrite('mcp.call', task.id, { outcome: 'success' });
    if (next.kind === 'question') {
      // This fails only if the task has ended or been answered meanwhile.
      addAbortListener(next.withdrawn, () => void this.closeForm(next, task).catch(() => undefined));
      return { kind: 'question', request: next.request };
    }
    this.end(task.id);
    return next.kind === 'result' ? { kind: 'result', result: serverResult(job, next, task.language) } : next;
  }

  /** Only the server's own word shows that a call has failed. */
  private async auditAndThrow(error: unknown, task: TaskContext): Promise<never> {
    if (error instanceof AppError) {
      const outcome = error.code === 'SERVER_ERROR' ? 'failure' : 'unknown';
      await this.audit.endWrite('mcp.call', task.id, { outcome, details: { code: error.code } });
    }
    throw error;
  }

  /** Nobody should go on filling in a form that the server no longer waits for. */
  private async closeForm(question: Question, { id, ownerId, language }: TaskContext): Promise<void> {
    const isAsked = (): boolean => this.openCalls.get(id)?.asked === question;
    if (!isAsked()) return;
    const owner = { userId: ownerId, language };
    const outcome = await this.tasks.outcome(owner, id);
    if (outcome.status !== 'input_required' || !isAsked()) return;
    await this.tasks.answer(owner, id, { form_id: outcome.form.id, action: 'cancel' });
  }
}
