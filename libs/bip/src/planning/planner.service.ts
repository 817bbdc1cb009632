import { AppError, type TaskContext } from '@app/core';
import { LlmGateway } from '@app/llm';
import { Injectable } from '@nestjs/common';
import { Connections } from '../connection/connections.service.js';
import type { Portal } from '../nova/portal.js';
import type { Plan } from './plan.js';
import { type Helpers, Planning, type Question } from './planning.js';
import { requestSchema } from './request.js';

/** Turns a question into a plan. It may ask the user, and so suspend the task. */
@Injectable()
export class Planner {
  constructor(
    private readonly gateway: LlmGateway,
    private readonly connections: Connections,
  ) {}

  plan(asked: Question, portal: Portal, task: TaskContext): Promise<Plan> {
    const identity: Helpers['identity'] = {
      recall: () => this.connections.identityOf(task.ownerId),
      remember: (studentId) => this.connections.rememberStudent(task.ownerId, studentId),
    };
    return Planning.plan(asked, portal, { task, identity, consult: this.modelFor(task) });
  }

  private modelFor(task: TaskContext): Helpers['consult'] {
    const { id: requestId, ownerId: userId, provider, internalOnly, signal } = task;
    if (!provider) return undefined;
    return (messages) =>
      task.once('request', async () => {
        try {
          const call = { requestId, userId, provider, internalOnly, signal, messages };
          return { request: await this.gateway.extract(call, requestSchema) };
        } catch (error) {
          if (signal.aborted || !(error instanceof AppError)) throw error;
          return { failure: error.text };
        }
      });
  }
}
