import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { listServers, OutsideServer } from '../support/outside-server.js';
import { useBrowser } from './visitor.js';

const visit = useBrowser();
let atrium: Atrium;
let server: OutsideServer;

const echo = {
  inputSchema: { type: 'object', properties: { csv: { type: 'string' } } },
  run: ({ csv }: { csv: string }) => ({
    content: [csv, 'In thousands.'].map((text) => ({ type: 'text', text })),
  }),
};

beforeAll(async () => {
  [atrium, server] = await Promise.all([Atrium.start(), OutsideServer.start('2025', { echo })]);
});
afterAll(() => Promise.all([atrium.stop(), server.stop()]));

test("a server's question is answered, a call is stopped, and a table is saved and analysed", async () => {
  const visitor = await visit(atrium);
  const { page } = visitor;
  const follow = (name: string) => page.getByRole('link', { name }).click();
  await visitor.logIn();
  await follow('Outside tools');
  await visitor.sees('ask an administrator to add it');

  listServers(atrium, { 'Front desk': server.entry });
  await page.reload();
  await follow('book_room');
  await visitor.click('Run');
  await visitor.sees('Front desk is asking');
  await page.reload();
  await page.getByLabel('Email').fill('li@example.com');
  await page.getByLabel('U-shape').check();
  expect(await page.getByRole('button', { name: 'Run', exact: true }).isDisabled()).toBe(true);
  await visitor.click('Continue');
  await visitor.sees('"email":"li@example.com"');

  await follow('All tools');
  await follow('never_ends');
  await visitor.click('Run');
  await visitor.sees('Started (1/2)');
  await visitor.click('Stop');
  await visitor.sees('The call was stopped.');

  await follow('All tools');
  await follow('stock');
  await page.getByLabel('Fewest units').fill('0');
  await page.getByLabel('Except').fill('[Nuts]');
  await visitor.click('Run');
  await visitor.sees('Must be valid JSON');
  await page.getByLabel('Except').fill('["Nuts"]');
  await visitor.click('Run');
  await page.getByRole('cell', { name: 'Hinges' }).waitFor();
  await visitor.click('Save for the analyst');
  await follow('Analyse it');
  await page.getByRole('button', { name: 'stock_items.xlsx', exact: true }).waitFor();
  await visitor.ask('What is the total units?');
  await visitor.sees('155');
  expect(server.calls.map(({ name }) => name)).toEqual(['book_room', 'never_ends', 'stock']);
});

test('pasted text keeps its line breaks, Enter sends it, and words beside a table are shown', async () => {
  listServers(atrium, { desk: server.entry });
  const visitor = await visit(atrium);
  const { page } = visitor;
  await visitor.logIn();
  await page.getByRole('link', { name: 'Outside tools' }).click();
  await page.getByRole('link', { name: 'echo' }).click();
  await page.getByLabel('csv').fill('item,units\nBolts,120');
  await page.getByLabel('csv').press('Enter');
  await page.getByRole('article').waitFor();
  expect(await page.getByRole('cell').allTextContents()).toEqual(['Bolts', '120']);
  await visitor.sees('In thousands.');
});
