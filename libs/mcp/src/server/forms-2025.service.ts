import { randomUUID } from 'node:crypto';
import type { Form } from '@app/core';
import { Tasks } from '@app/tasks';
import type { JSONRPCMessage, JSONRPCResponse } from '@modelcontextprotocol/sdk/types.js';
import { Injectable } from '@nestjs/common';
import { firstValueFrom, takeUntil } from 'rxjs';
import { type ElicitationParams, elicitationOf, replyIn } from './client-forms.js';
import type { McpCaller } from './exchange.js';
import type { Note } from './relay.entity.js';
import { Relay } from './relay.store.js';
import type { Session } from './sessions-2025.service.js';
import { type Line, ToolCalls } from './tool-calls.service.js';

const MOST_TRIES = 5;
const HELD_OPEN_MS = 15 * 60_000;

const WAITING = { en: 'Waiting for the form to be filled in', zh: '等待填写表单' };

export interface OpenCall extends Pick<Line, 'signal' | 'report'> {
  caller: McpCaller;
  session: Session;
  send(message: JSONRPCMessage): Promise<void>;
  hasTimedOut(): boolean;
}

/**
 * Asks a form on the stream of an open call. The answer is a POST that may reach any process, so the id of the
 * request names the task and the form, and whoever gets the answer hands it to the task.
 */
@Injectable()
export class Forms2025 {
  constructor(
    private readonly tasks: Tasks,
    private readonly calls: ToolCalls,
    private readonly relay: Relay,
  ) {}

  async ask(taskId: string, form: Form, call: OpenCall): Promise<'answered' | 'unanswered'> {
    let problem: string | undefined;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const params = elicitationOf(form, call.session.forms, call.caller.language, problem);
      const note = params && (await this.askOnce(taskId, form, params, call));
      if (note?.type !== 'wrong_value') return note?.type === 'answered' ? 'answered' : 'unanswered';
      problem = note.problem;
    }
    return 'unanswered';
  }

  async receive(response: JSONRPCResponse, session: Session, caller: McpCaller): Promise<void> {
    const [, taskId, formId] = /^[\w-]+\/([\w-]+)\/(.+)$/s.exec(String(response.id)) ?? [];
    if (!taskId || !formId) return;
    const tell = (note: Note): Promise<void> => this.relay.post([session.id, 'form', response.id], note);

    const { form } = await this.tasks.status(caller.userId, taskId);
    if (form?.id !== formId) return tell({ type: 'answered' });
    const reply = 'result' in response && replyIn(response.result, form, session.forms);
    if (!reply) return tell({ type: 'not_shown' });
    const problem = await this.calls.tryAnswer(taskId, { ...reply, form_id: formId }, caller);
    return tell(problem ? { type: 'wrong_value', problem } : { type: 'answered' });
  }

  private async askOnce(
    taskId: string,
    form: Form,
    asked: ElicitationParams,
    call: OpenCall,
  ): Promise<Note | undefined> {
    const elicitationId = randomUUID();
    const id = `${elicitationId}/${taskId}/${form.id}`;
    const params = 'url' in asked ? { ...asked, elicitationId } : asked;
    await call.send({ jsonrpc: '2.0', id, method: 'elicitation/create', params });

    const over = new AbortController();
    const closed = this.closing(taskId, form, call, AbortSignal.any([call.signal, over.signal]));
    let note: Note | undefined;
    try {
      const notes = this.relay.next([call.session.id, 'form', id]).pipe(takeUntil(closed));
      note = await firstValueFrom(notes, { defaultValue: undefined });
      return note ?? ((await closed) ? { type: 'answered' } : undefined);
    } finally {
      over.abort();
      // A question outlasts its call on the user's screen. A confirmation must not: the client's model believes
      // that the call has failed, and would have the same thing done twice.
      const staysOnScreen = call.hasTimedOut() && form.kind === 'question';
      if (!note && !staysOnScreen)
        await call.send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
    }
  }

  /** True once the form is closed, as by an answer in the portal. False when the call stops waiting first. */
  private async closing(taskId: string, form: Form, call: OpenCall, signal: AbortSignal): Promise<boolean> {
    const { userId, language } = call.caller;
    const deadline = Date.now() + HELD_OPEN_MS;
    for await (const events of this.tasks.follow(userId, taskId, 0, signal)) {
      if ((await this.tasks.status(userId, taskId)).form?.id !== form.id) return true;
      if (Date.now() > deadline) break;
      await this.calls.confirmAccess(taskId, call.caller);
      // A client that resets its timeout on progress then lets its user take their time.
      if (events.length === 0) await call.report?.(WAITING[language]);
    }
    return false;
  }
}
