import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { useBrowser } from './visitor.js';

const SQL = 'SELECT sum("Fare") AS total FROM df';
const QUERY = `ACTION: CODE\n\`\`\`sql\n${SQL}\n\`\`\``;

const visit = useBrowser();
let atrium: Atrium;
let model: ScriptedModel;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start({
    ...model.env('internal'),
    ...model.env('external'),
    LLM_PROVIDER: 'external',
  });
});
afterAll(async () => {
  await atrium.stop();
  await model.stop();
});

async function userWithFile() {
  const user = await visit(atrium);
  await user.logIn();
  await user.upload('trips.csv', 'City,Fare\nAlder,10.50\nBirch,20.25\nAlder,36.00\n');
  return user;
}

test('steps stream in, outlast a reload, and fold away when the report comes', async () => {
  let finish!: (reply: string) => void;
  const report = new Promise<string>((resolve) => (finish = resolve));
  model.script('ACTION: THINK\nI will add up the fares.', QUERY, () => report);
  const user = await userWithFile();
  await user.ask('How much was paid?');
  await user.sees(SQL);

  await user.page.reload();
  await user.sees('66.75');
  const steps = user.page.getByRole('list', { name: 'Steps' }).getByRole('listitem');
  const live = await steps.allInnerTexts();
  expect(live).toEqual(
    ['I will add up the fares.', SQL, '66.75'].map((text) => expect.stringContaining(text)),
  );

  finish('ACTION: DONE\n| Paid |\n| --- |\n| 66.75 |');
  expect(await user.answers.getByRole('cell').innerText()).toBe('66.75');
  expect(await steps.count()).toBe(0);
  await user.click('Steps');
  expect(await steps.allInnerTexts()).toEqual(live);
});

test('an invented number stands out, and checked ones are found wherever they stand', async () => {
  model.script(
    QUERY,
    'ACTION: DONE\n🚕 \\*Paid\\* &amp; **合计：**66.75, up from 912.40.\n\n> Again\n> `66.75` and 66.75',
  );
  const user = await userWithFile();
  await user.ask('How much was paid?');

  expect(await user.answers.innerText()).toContain('🚕 *Paid* & 合计：66.75, up from 912.40 (⚠ unverified).');
  expect(await user.answers.locator('mark').allInnerTexts()).toEqual(['912.40']);
  expect(await user.answers.locator('data').allInnerTexts()).toEqual(['66.75', '66.75', '66.75']);
  expect(await user.answers.innerText()).toContain('1 figure could not be verified');
});

test('HTML, images and links in a report stay inert', async () => {
  const html =
    '<img src="https://example.invalid/a.png" onerror="document.title=\'ran\'"><script>document.title=\'ran\'</script>';
  model.script(
    QUERY,
    `ACTION: DONE\nPaid 66.75 ${html} ![chart](https://example.invalid/b.png) [more](https://example.invalid/)`,
  );
  const user = await userWithFile();
  await user.ask('How much was paid?');

  expect(await user.answers.innerText()).toContain(html);
  expect(await user.answers.locator('img, script').count()).toBe(0);
  expect(await user.answers.locator('a').allInnerTexts()).toEqual(['Download report']);
  expect(await user.page.title()).toBe('How much was paid?');
});

test('an analysis can be stopped, and the next question is answered', async () => {
  model.script(QUERY, () => {});
  const user = await userWithFile();
  await user.ask('How much was paid?');
  await user.sees('66.75');
  await user.click('Stop');
  await user.sees('Stopped before there was an answer.');

  model.script(QUERY, 'ACTION: DONE\nPaid 66.75.');
  await user.ask('Once more, please');
  expect(await user.answers.innerText()).toContain('Paid 66.75.');
});

test('the indicator names the model that really gets the question', async () => {
  const admin = await atrium.admin();
  await admin.ok('POST', '/api/settings/provider', { users_may_choose: true });
  const user = await userWithFile();
  const { page } = user;
  const indicator = (name = '') => page.getByRole('button', { name: `Where your data goes: ${name}` });

  let asked = 0;
  async function expectDestination(provider: string) {
    await indicator(provider).waitFor();
    model.script(QUERY, 'ACTION: DONE\nPaid 66.75.');
    await user.ask('How much was paid?');
    await user.answers.nth(asked++).waitFor();
    expect(new Set(model.requests.map(({ body }) => body.model))).toEqual(new Set([`scripted-${provider}`]));
  }

  async function choose(provider: string) {
    await indicator().click();
    await page.getByRole('radio', { name: provider }).check();
    await page.keyboard.press('Escape');
  }

  await expectDestination('external');
  await choose('internal');
  await expectDestination('internal');
  await choose('external');
  await expectDestination('external');

  await admin.ok('POST', '/api/settings/provider', { pins: { analyst: 'internal' } });
  await page.reload();
  await expectDestination('internal');

  // An admin switches while the question is on its way.
  await page.route(
    '/api/chat/stream',
    async (route) => {
      await admin.ok('POST', '/api/settings/provider', { pins: { analyst: 'external' } });
      await route.continue();
    },
    { times: 1 },
  );
  model.script(QUERY);
  await user.ask('How much was paid?');
  await user.sees('This assistant is set to the external model');
  await indicator('external').waitFor();
  expect(model.requests).toEqual([]);

  await page.getByText('Check and correct').click();
  await user.click('Mark as internal only');
  await page
    .getByRole('dialog', { name: 'Mark as internal only?' })
    .getByRole('button', { name: 'Mark' })
    .click();
  await user.sees(/· Internal only/);
  await expectDestination('internal');
});
