import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { useBrowser } from './visitor.js';

const visit = useBrowser();
let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start({ SANDBOX_PYTHON: '/no/such/python' });
});
afterAll(() => atrium.stop());

test('an admin, and nobody else, sees that Python is off and why', async () => {
  const user = await visit(atrium);
  const item = user.page.getByRole('menuitem', { name: /Python/ });
  await user.logIn();
  await user.click(user.api.username);
  await user.sees('Log out');
  expect(await item.count()).toBe(0);

  await (await atrium.admin()).ok('PUT', `/api/admin/users/${user.api.id}`, { is_admin: true });
  await user.page.reload();
  await user.click(user.api.username);
  await item.filter({ hasText: 'Off' }).click();
  await user.sees(/Not installed: \/no\/such\/python. Run "npm run setup:python"/);
});
