import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Locator, Page } from 'playwright-core';
import { Atrium } from '../support/atrium.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { scratchFolder } from '../support/storage.js';
import { useBrowser } from './visitor.js';

const SALES = `日期,区域,部门,销售额,收入,预算,价格,销量
2025-01-05,华东,销售部,1200,900,300,2,50
2025-02-20,华南,研发部,800,700,500,4,40
2025-03-11,华东,销售部,300,1100,100,6,35
2025-04-02,华北,财务部,400,950,100,8,10
`;
const MARKUP = '<a href="http://a.example">x</a>';

const visit = useBrowser();
let atrium: Atrium;
let model: ScriptedModel;

beforeAll(async () => {
  model = await ScriptedModel.start();
  model.script('ACTION: DONE\n见下图。');
  atrium = await Atrium.start(model.env('internal'));
  // The second start knows its port, which an embedded chart has to name.
  await atrium.restart();
});
afterAll(async () => {
  await atrium.stop();
  await model.stop();
});

async function userWith(csv: string) {
  const user = await visit(atrium);
  await user.logIn();
  await user.upload('sales.csv', csv);
  return user;
}

async function hoverText(page: Page, mark: Locator, across = 0.5) {
  await mark.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await mark.boundingBox())!;
  await page.mouse.move(x + width * across, y + height / 2, { steps: 3 });
  return page.locator('.hovertext').textContent();
}

const xRange = (plot: Locator) => plot.evaluate((element: any) => element.layout.xaxis.range.join());

test('four questions give their charts, with hover and zoom, also after a reload', async () => {
  const user = await userWith(SALES);
  const { page } = user;
  const plots = page.locator('.js-plotly-plot');
  const cases = [
    ['各区域销售额柱状图', '.barlayer .point', '华东销售额合计: 1,500', 0.5],
    ['月度收入趋势折线图', '.scatterlayer .point', '2025-01收入合计: 900', 0.5],
    ['各部门预算占比饼图', '.pielayer .surface', '研发部预算合计: 50050.0%', 0.75],
    ['画一个价格与销量的散点图', '.scatterlayer .point', /^价格: \d销量: \d\d$/, 0.5],
  ] as const;
  for (const [at, [question]] of cases.entries()) {
    await user.ask(question);
    await plots.nth(at).waitFor();
  }

  await page.reload();
  for (const [at, [, marks, text, across]] of cases.entries()) {
    const plot = plots.nth(at);
    await page.mouse.move(0, 0);
    await page.locator('.hovertext').waitFor({ state: 'detached' });
    expect(await hoverText(page, plot.locator(marks).first(), across)).toMatch(text);
    if (marks.includes('pie')) continue;
    const before = await xRange(plot);
    await plot.getByRole('button', { name: 'Zoom in' }).click();
    expect(await xRange(plot)).not.toBe(before);
  }
  expect(await plots.count()).toBe(4);
  expect(await page.locator('[data-title*="loud"], [data-title*="hare"], .modebar-btn--logo').count()).toBe(
    0,
  );

  const [picture] = await Promise.all([
    page.waitForEvent('download'),
    plots.last().getByRole('button', { name: /png/i }).click(),
  ]);
  expect(picture.suggestedFilename()).toMatch(/\.png$/);
});

test('a label stays text, and the downloaded report shows its chart offline', async () => {
  const user = await userWith(`Team,Cost\n"${MARKUP.replaceAll('"', '""')}",30\n</script>,20\n`);
  const { page } = user;
  await user.ask('Bar chart of cost by team');
  expect(await hoverText(page, page.locator('.barlayer .point').first())).toContain(MARKUP);
  expect(await page.locator('.js-plotly-plot svg a').count()).toBe(0);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download report' }).click(),
  ]);
  const path = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(path);
  await page.goto('about:blank');
  await page.unrouteAll();
  await page.context().setOffline(true);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);

  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe('Bar chart of cost by team');
  expect(await hoverText(page, page.locator('.barlayer .point').first())).toBe(`${MARKUP}Sum of Cost: 30`);
  expect(requests).toEqual([pathToFileURL(path).href]);
});

test('fragments work when pasted into another site', async () => {
  const { api, page } = await visit(atrium);
  const { id } = await api.upload('sales.csv', SALES);
  const fragment = async (type: string) =>
    (await api.ok('POST', '/api/tools/chart', { file_ids: [id], input: { type } })).charts[0].html;
  const html = `<meta charset="utf-8">${await fragment('bar')}${await fragment('pie')}`;
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  try {
    await page.unrouteAll();
    await page.goto(`http://localhost:${(site.address() as AddressInfo).port}`);
    await page.locator('.pielayer .surface').first().waitFor();
    expect((await page.locator('figure').first().boundingBox())!.height).toBeGreaterThan(380);
    expect(await hoverText(page, page.locator('.barlayer .point').first())).toContain('1,500');
  } finally {
    site.close().closeAllConnections();
  }
});
