import type { AddressInfo } from 'node:net';
import { Users } from '@app/accounts';
import { passwordSchema } from '@app/accounts/accounts.contract.js';
import { Audit } from '@app/audit';
import { PythonRunner } from '@app/compute';
import { Settings } from '@app/config';
import { AppError, parseInput } from '@app/core';
import { dataFolderFault, integrationsOf, Purger } from '@app/ops';
import { TaskWorker } from '@app/tasks';
import type { INestApplicationContext } from '@nestjs/common';
import { z } from 'zod';
import { createHttpServer, type Role } from '../http-server.js';
import { stopOnSignals } from '../stop-on-signals.js';

interface Serving {
  role: Role;
  settings?: Settings;
  /** Runs once there is an admin, and before anybody can connect. */
  prepare?: (app: INestApplicationContext) => Promise<void>;
}

export async function serve({ role, settings = Settings.load(), prepare }: Serving): Promise<void> {
  if (role !== 'both' && !settings.databaseUrl) {
    throw new Error('Servers and workers can run apart only on PostgreSQL. Set DATABASE_URL.');
  }
  const fault = dataFolderFault(settings.dataDir);
  if (fault) throw new Error(`Wrong setting. ${fault}`);

  const app = await createHttpServer(settings, role);
  try {
    // The first admin's password is printed where ops will look for it.
    if (role !== 'worker') await addFirstAdmin(app.get(Users), settings);
    await prepare?.(app);
    await app.init();
    await app.listen(settings.port, settings.host).catch((cause: NodeJS.ErrnoException) => {
      throw new Error(whyNotListening(cause, settings), { cause });
    });
    if (role !== 'worker') await app.get(Audit).noticeIntegration('settings', integrationsOf(settings));
    // Only now: a second server that cannot get the port must not take the first one's tasks.
    if (role !== 'server') await app.get(TaskWorker).start();
    app.get(Purger).start();
  } catch (error) {
    await app.close();
    throw error;
  }
  stopOnSignals(app);

  const { port } = app.getHttpServer().address() as AddressInfo;
  const host = settings.host.includes(':') ? `[${settings.host}]` : settings.host;
  if (settings.publicUrl && role !== 'worker') console.log(`The portal is at ${settings.publicUrl}`);
  console.log(`Atrium is listening on http://${host}:${port}`);

  const whyOff = await app.get(PythonRunner).whyOff();
  console.log(whyOff ? `Python is off, so the analyst uses SQL alone. ${whyOff.en}` : 'Python is on.');
}

function whyNotListening({ code }: NodeJS.ErrnoException, { host, port }: Settings): string {
  if (code === 'EADDRINUSE') return `Port ${port} is in use. Stop what listens there, or set PORT.`;
  if (code === 'EACCES') return `This user may not listen on port ${port}. Set PORT to 1024 or more.`;
  return `Atrium cannot listen on ${host} (${code}). Set HOST to an address of this machine, or to 0.0.0.0.`;
}

async function addFirstAdmin(users: Users, { adminPassword }: Settings): Promise<void> {
  if (await users.hasAdmin()) return;
  parseInput(z.object({ ADMIN_PASSWORD: passwordSchema.optional() }), { ADMIN_PASSWORD: adminPassword });
  try {
    const { password } = await users.add({ username: 'admin', password: adminPassword, is_admin: true });
    console.log(
      password
        ? `First start. Log in as admin. This is shown only once.\nAdmin password: ${password}`
        : 'First start. Log in as admin, with the value of ADMIN_PASSWORD.',
    );
  } catch (error) {
    if (AppError.from(error).code !== 'USERNAME_TAKEN') throw error;
    // A replica that started at the same time was first.
    if (await users.hasAdmin()) return;
    throw new Error('No user is an admin. Make one with: atrium user grant-admin admin', { cause: error });
  }
}
