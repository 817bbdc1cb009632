import type { AddressInfo } from 'node:net';
import { Users } from '@app/accounts';
import { passwordSchema } from '@app/accounts/accounts.contract.js';
import { PythonRunner } from '@app/compute';
import { Settings } from '@app/config';
import { parseInput } from '@app/core';
import { TaskWorker } from '@app/tasks';
import type { INestApplicationContext } from '@nestjs/common';
import { z } from 'zod';
import { createHttpServer } from '../http-server.js';

/** `prepare` runs once there is an admin, and before anybody can connect. */
export async function serve(
  settings = Settings.load(),
  prepare?: (app: INestApplicationContext) => Promise<void>,
): Promise<void> {
  const app = await createHttpServer(settings);
  try {
    await addFirstAdmin(app.get(Users), settings);
    await prepare?.(app);
    await app.listen(settings.port, settings.host);
    // Only now: a second server that cannot get the port must not take the first one's tasks.
    await app.get(TaskWorker).start();
  } catch (error) {
    await app.close();
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Error(`Port ${settings.port} is in use. Stop what listens there, or set PORT.`, {
      cause: error,
    });
  }
  app.enableShutdownHooks(['SIGINT', 'SIGTERM'], { useProcessExit: true });

  const { port } = app.getHttpServer().address() as AddressInfo;
  const host = settings.host.includes(':') ? `[${settings.host}]` : settings.host;
  if (settings.publicUrl) console.log(`The portal is at ${settings.publicUrl}`);
  console.log(`Atrium is listening on http://${host}:${port}`);

  const whyOff = await app.get(PythonRunner).whyOff();
  console.log(whyOff ? `Python is off, so the analyst uses SQL alone. ${whyOff.en}` : 'Python is on.');
}

async function addFirstAdmin(users: Users, { adminPassword }: Settings): Promise<void> {
  if (await users.hasAdmin()) return;
  if ((await users.list()).some(({ username }) => username.toLowerCase() === 'admin')) {
    throw new Error('No user is an admin. Make one with: atrium user grant-admin admin');
  }
  parseInput(z.object({ ADMIN_PASSWORD: passwordSchema.optional() }), { ADMIN_PASSWORD: adminPassword });
  const { password } = await users.add({ username: 'admin', password: adminPassword, is_admin: true });
  console.log(
    password
      ? `First start. Log in as admin. This is shown only once.\nAdmin password: ${password}`
      : 'First start. Log in as admin, with the value of ADMIN_PASSWORD.',
  );
}
