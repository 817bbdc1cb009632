import { Users } from '@app/accounts';
import { Settings } from '@app/config';
import { installedPath } from '@app/core';
import { Files } from '@app/files';
import type { INestApplicationContext } from '@nestjs/common';
import { EkuaibaoSimulator, STAFF } from '../../../simulators/src/index.js';
import { temporaryFolder } from '../temporary-folder.js';
import { serve } from './serve.js';

const SAMPLES = ['sales.xlsx', '销售.xlsx'];

const NOTICE = `This is a demo. Ekuaibao is simulated, and admin is its made-up employee 张三.
Nothing is kept: files, accounts and documents are gone when it stops.
Under Requisitions, try: 后天去合肥见供应商，预算六千八，记在采购部`;

export async function demo(): Promise<void> {
  const simulator = await EkuaibaoSimulator.start();
  try {
    // Only the address, the admin's password, the models and the limits carry over from a real installation.
    const apart = {
      DATA_DIR: temporaryFolder(),
      DATABASE_URL: '',
      MCP_SERVERS_FILE: '',
      EKUAIBAO_TIME_ZONE: '',
    };
    await serve(Settings.load({ ...apart, ...simulator.environment }, { simulated: true }), furnish);
  } catch (error) {
    await simulator.stop();
    throw error;
  }
}

async function furnish(app: INestApplicationContext): Promise<void> {
  const users = app.get(Users);
  const userId = await users.idOf('admin');
  await users.change(userId, { ekuaibao_staff: STAFF.employee });
  for (const name of SAMPLES) {
    const path = installedPath(`samples/${name}`);
    await app.get(Files).add({ userId, language: 'en' }, { path, name, internalOnly: false });
  }
  console.log(NOTICE);
}
