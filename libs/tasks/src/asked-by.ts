import { type WorkContext, workContext } from '@app/core';
import type { Task } from './tasks.entity.js';

/** What a task keeps of the current request, so that its log lines and its outside writes lead back to it. */
export function askedBy(): Pick<Task, 'requestId' | 'clientAddress'> {
  const { requestId = null, address = null } = workContext();
  return { requestId, clientAddress: address };
}

export function workContextOf({ id, ownerId, requestId, clientAddress }: Task): WorkContext {
  return {
    taskId: id,
    userId: ownerId,
    requestId: requestId ?? undefined,
    address: clientAddress ?? undefined,
  };
}
