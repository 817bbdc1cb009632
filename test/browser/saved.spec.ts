import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { useBrowser } from './visitor.js';

const MARCH = '2025-03-02,East,310.25\n2025-03-31,West,320.50\n';
const visit = useBrowser();
let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

test("an answer is saved, and run on April's file with a column mapped", async () => {
  const visitor = await visit(atrium);
  const { page, api } = visitor;
  const march = await api.upload('march.csv', `Date,Region,Revenue\n${MARCH}`);
  const { session_id } = await api.ok('POST', '/api/tools/chart', {
    file_ids: [march.id],
    input: { type: 'bar', x: 'Region', y: ['Revenue'], filters: [{ column: 'Date', values: ['2025-03'] }] },
  });
  await page.goto(`/sessions/${session_id}`);
  await visitor.logIn();
  await visitor.click('Save to repeat');
  await page.getByRole('textbox', { name: 'Name' }).fill('Revenue for March');
  await visitor.click('Save');
  await page.getByRole('link', { name: 'Saved: open the list' }).click();

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: /^Download for/ }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('Revenue for March.json');

  await visitor.click('Run on a file');
  await page.getByPlaceholder('Choose a file').click();
  await page.getByRole('option', { name: 'march.csv' }).click();
  await page.getByRole('listbox').waitFor({ state: 'hidden' });
  await visitor.sees('When saved: 2025-03');
  await visitor.click('Cancel');

  await visitor.click('Run on a file');
  await visitor.offerFile('april.csv', `Date,Region,Net revenue\n${MARCH}2025-04-30,North,420.75\n`);
  await visitor.sees('The column “Revenue” is missing from df_april.');
  expect(await page.getByLabel('Period').first().inputValue()).toBe('2025-04');
  expect(await page.getByRole('button', { name: 'Run', exact: true }).isDisabled()).toBe(true);
  await page.getByLabel('Column in place of “Revenue”').selectOption({ label: 'Net revenue (suggested)' });
  await visitor.click('Run');

  await visitor.sees('420.75');
  await page.locator('.js-plotly-plot').waitFor();
  // The sheet beside the answer still shows the rows of March.
  expect(`${await page.title()} ${await visitor.answers.innerText()}`).not.toMatch(/March|2025-03|320/);
});
