import { Users } from '@app/accounts';
import { Settings } from '@app/config';
import type { Capability, TaskContext } from '@app/core';
import { TaskWorker } from '@app/tasks';
import { z } from 'zod';
import { createHttpServer } from '../../apps/server/src/http-server.js';
import { PASSWORD } from './atrium.js';
import { Client } from './client.js';

/** The real server inside the test's own process, so that the test can add to its registries. */
export async function embeddedAtrium(storage: Record<string, string>) {
  const settings = new Settings({ ...storage, SANDBOX_PYTHON: 'off', LOG_LEVEL: 'silent' });
  const app = await createHttpServer(settings);
  await app.listen(0, '127.0.0.1');
  const url = await app.getUrl();

  return {
    app,
    url,
    settings,
    /** Call it once all is registered, since a task whose capability is unknown is ended. */
    work: () => app.get(TaskWorker).start(),
    newUser: async (username: string) => {
      await app.get(Users).add({ username, password: PASSWORD });
      const user = new Client(url);
      await user.ok('POST', '/api/login', { username, password: PASSWORD });
      return user;
    },
  };
}

/** A capability whose job is its input. */
export function taskFixture(
  name: string,
  run: (task: TaskContext, input: any) => Promise<object>,
  rest: Partial<Capability> = {},
): Capability {
  return {
    name,
    description: 'Made up for a test.',
    version: 1,
    effect: 'reads',
    input: z.looseObject({}),
    output: z.looseObject({}),
    accept: (job, { language }) =>
      Promise.resolve({ job: job as object, sessionId: null, language, provider: null, internalOnly: false }),
    run: (job, task) => run(task, job),
    settle: () => Promise.resolve(),
    ...rest,
  };
}
