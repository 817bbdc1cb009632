import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { code, done, ORDERS_CSV, TOTAL_SQL, until } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';

let atrium: Atrium;
let model: ScriptedModel;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start({ ...model.env('internal'), SANDBOX_PYTHON: '/no/such/python' });
});
afterAll(async () => {
  await atrium.stop();
  await model.stop();
});

test('with no sandbox the admin is told why, at the start and on request', async () => {
  const { available, reason } = await (await atrium.admin()).ok('GET', '/api/admin/python');
  expect(available).toBe(false);
  expect(reason).toContain(process.platform === 'linux' ? '/no/such/python' : 'Linux');
  await until(() => atrium.output.stdout.includes(`Python is off, so the analyst uses SQL alone. ${reason}`));
});

test('with no sandbox the model is offered SQL alone, and its Python is not run', async () => {
  model.script('```python\nprint(df)\n```', code(TOTAL_SQL), done('It is 2,000.'));
  const user = await atrium.newUser();
  const { id } = await user.upload('orders.csv', ORDERS_CSV);
  const analysis = await user.ask('How much?', { file_ids: [id] });
  expect(model.requests[0]!.body.messages[0].content).not.toMatch(/python/i);
  expect(analysis.agent_steps[0]).toMatchObject({ language: 'python', failed: true });
  expect(analysis.agent_steps[0].observation).toMatch(/^Error: Python is not available[^/]+$/);
  expect(analysis.results).toMatchObject([{ language: 'sql' }]);
});
