import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../support/client.js';

const RECONNECT_MS = 200;

export interface SeenEvent {
  id: number;
  type: string;
  [field: string]: any;
}

/**
 * Yields a task's events as they come, and reconnects with the last id as a browser does. It passes on whatever it is
 * sent, repeats too. It ends early if the task is unknown, or at `deadline`.
 */
export async function* follow(nextClient: () => Client, taskId: string, deadline: AbortSignal) {
  for (let lastId = 0; !deadline.aborted; await sleep(RECONNECT_MS)) {
    const { url, headers } = nextClient().with({ 'last-event-id': String(lastId), connection: 'close' });
    try {
      const response = await fetch(`${url}/api/task/${taskId}/events`, { headers, signal: deadline });
      if (response.status === 404) return;
      let hasEnded = false;
      for await (const event of eventsIn(response)) {
        lastId = event.id;
        hasEnded ||= ['done', 'error'].includes(event.type);
        yield event;
      }
      if (hasEnded) return;
    } catch (error) {
      if (!isCutOff(error) && !deadline.aborted) throw error;
    }
  }
}

/** How `fetch` says that the connection was refused or broke. */
export const isCutOff = (error: unknown): error is TypeError =>
  error instanceof TypeError && error.cause !== undefined;

async function* eventsIn({ body }: Response): AsyncGenerator<SeenEvent> {
  let unfinished = '';
  for await (const text of body!.pipeThrough(new TextDecoderStream())) {
    const blocks = (unfinished + text).split('\n\n');
    unfinished = blocks.pop()!;
    for (const block of blocks) {
      const [, id, data] = /^id: (\d+)\ndata: (.*)$/m.exec(block) ?? [];
      if (data) yield { ...JSON.parse(data), id: Number(id) };
    }
  }
}
