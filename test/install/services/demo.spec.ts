import { afterAll, beforeAll, test } from '@jest/globals';
import { PASSWORD } from '../../support/atrium.js';
import { REQUIRED } from '../support/compose.js';
import { Stack } from '../support/stack.js';
import { expectDemo, logIn } from '../support/uses.js';

let stack: Stack;

beforeAll(async () => {
  stack = await Stack.create(['demo'], { ...REQUIRED, ADMIN_PASSWORD: PASSWORD });
});
afterAll(() => stack.down());

test('the demo has its simulators, and a password of its own', async () => {
  const [demo] = await stack.up('demo');
  const [, password] = await demo!.container.printed(/Admin password: (\S+)\n/);
  await expectDemo(await logIn(`http://${demo!.address}:7860`, password));
});
