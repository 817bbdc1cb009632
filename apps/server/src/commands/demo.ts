import { Users } from '@app/accounts';
import { Connections } from '@app/bip';
import { Settings } from '@app/config';
import { installedPath } from '@app/core';
import { Files } from '@app/files';
import type { INestApplicationContext } from '@nestjs/common';
import { EkuaibaoSimulator, NovaSimulator, STAFF } from '../../../simulators/src/index.js';
import { temporaryFolder } from '../temporary-folder.js';
import { serve } from './serve.js';

const SAMPLES = ['sales.xlsx', '销售.xlsx'];

const NOTICE = `This is a demo. Ekuaibao is simulated, and admin is its made-up employee 张三.
The college portal is simulated too, and admin is connected as its made-up student Asha Demostudent.
Nothing is kept: files, accounts and documents are gone when it stops.
Under Requisitions, try: 后天去合肥见供应商，预算六千八，记在采购部
Under College portal, try: Faculties teaching me`;

export async function demo(): Promise<void> {
  const [ekuaibao, nova] = await Promise.all([EkuaibaoSimulator.start(), NovaSimulator.start()]);
  try {
    // Only the address, the admin's password, the models and the limits carry over from a real installation.
    const apart = {
      DATA_DIR: temporaryFolder(),
      DATABASE_URL: '',
      MCP_SERVERS_FILE: '',
      EKUAIBAO_TIME_ZONE: '',
      BIP_NOVA_PATH: '',
    };
    const environment = { ...apart, ...ekuaibao.environment, ...nova.environment };
    const settings = Settings.load(environment, { simulated: true });
    await serve({ role: 'both', settings, prepare: (app) => furnish(app, nova) });
  } catch (error) {
    await Promise.all([ekuaibao.stop(), nova.stop()]);
    throw error;
  }
}

async function furnish(app: INestApplicationContext, nova: NovaSimulator): Promise<void> {
  const users = app.get(Users);
  const userId = await users.idOf('admin');
  await users.change(userId, { ekuaibao_staff: STAFF.employee });
  await app.get(Connections).connect(userId, nova.login());
  for (const name of SAMPLES) {
    const path = installedPath(`samples/${name}`);
    await app.get(Files).add({ userId, language: 'en' }, { path, name, internalOnly: false });
  }
  console.log(NOTICE);
}
