import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { useBrowser } from './visitor.js';

const PLAN = 'Team,Jan,Feb,Mar,Total\nRed,100,150,90,340\nBlue,300,350,110,760\n';

const visit = useBrowser();
let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

test('the chart dialog opens with an amount, and not with a price', async () => {
  const user = await visit(atrium);
  await user.logIn();
  await user.upload('orders.csv', 'Item,Unit price,Revenue\nPen,2,40\nInk,5,35\n');
  await user.click('Tools');
  await user.page.getByRole('menuitem', { name: 'Chart' }).click();
  await user.click('Run');
  await user.answers.getByText('Sum of Revenue').first().waitFor();
});

test('the menu runs statistics on a long table, and then a chart in the same session', async () => {
  const user = await visit(atrium);
  const { page } = user;
  const openTool = async (name: string) => {
    await user.click('Tools');
    await page.getByRole('menuitem', { name }).click();
  };
  await user.logIn();
  await user.upload('plan 2025.csv', PLAN);

  await openTool('Statistics');
  await user.sees('This table has no such column');
  expect(await page.getByRole('button', { name: 'Run' }).isDisabled()).toBe(true);
  await page.getByLabel('Table', { exact: true }).selectOption('df_plan_2025_long');
  await user.sees(/Left out.*"Total"/);
  await user.click('Run');
  await user.sees('Statistics: period on period');
  await user.answers
    .getByText(/^\+?25(\.0+)?%$/)
    .first()
    .waitFor();

  await openTool('Chart');
  await page.getByLabel('Kind').selectOption('Pie');
  await page.getByLabel('Value', { exact: true }).selectOption('Total');
  await user.click('Run');
  await user.sees('Chart: pie (table df_plan_2025; by Team; value Total)');
  await user.answers.nth(1).getByText('760').first().waitFor();
});
