import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { BrowserContextOptions } from 'playwright-core';
import { Atrium } from '../support/atrium.js';
import { until } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { useBrowser } from './visitor.js';

const SQL = 'SELECT sum("Fare") AS total FROM df';
const query = (sql = SQL) => `ACTION: CODE\n\`\`\`sql\n${sql}\n\`\`\``;
const tool = (input: object) => `ACTION: TOOL\n${JSON.stringify({ name: 'chart', input })}`;
const TRIPS = 'City,Fare,Full\nAlder,10.50,50%\nBirch,20.25,12.5%\nAlder,36.00,70%\n';

const visit = useBrowser();
let atrium: Atrium;
let model: ScriptedModel;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start(model.env('internal'));
});
afterAll(async () => {
  await atrium.stop();
  await model.stop();
});

async function userWithFile(name = 'trips.csv', content = TRIPS, options?: BrowserContextOptions) {
  const user = await visit(atrium, options);
  await user.logIn();
  await user.upload(name, content);
  return { user, page: user.page };
}

function later() {
  let give!: (reply: string) => void;
  const reply = new Promise<string>((resolve) => (give = resolve));
  return { give, reply: () => reply };
}

test('mathematics loads on demand and keeps its figures marked, amounts stay text, and code is copied', async () => {
  const { user, page } = await userWithFile('trips.csv', TRIPS, { permissions: ['clipboard-read'] });
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  const copied = () => page.evaluate<string>('navigator.clipboard.readText()');

  model.script(query(), 'ACTION: DONE\nPaid $66.75 and $66.75.');
  await user.ask('How much was paid?');
  expect(await user.answers.innerText()).toContain('Paid $66.75 and $66.75.');
  expect(fetched.join()).not.toMatch(/typeset|KaTeX/);

  const report = String.raw`With \(\bar{x}\) and $a_i * b_i$:

\[
\text{合计} = \frac{66.75}{1,912.40} \times y\%
\]

$$\href{https://example.invalid}{z}$$ $$\htmlData{figure=0}{z}$$ $$\def\a{\a\a}\a$$

~~~python
print(4321)
~~~`;
  model.script(query(), `ACTION: DONE\n${report}`, `ACTION: DONE\n${report}`);
  await user.ask('By what formula?');
  const answer = user.answers.nth(1);
  await answer.locator('.katex-display').waitFor();
  await answer.locator('.hljs-built_in').waitFor();
  expect(await answer.locator('.katex').count()).toBe(3);
  expect(await answer.locator('.katex mark').allTextContents()).toEqual(['1,912.40']);
  expect(await answer.locator('pre mark').allTextContents()).toEqual(['4321']);
  expect(await answer.locator('a').allInnerTexts()).toEqual(['Download report']);
  await user.checkAccessibility();

  await answer.getByRole('button', { name: 'Copy' }).first().click();
  expect((await copied()).trim()).toBe('print(4321 (⚠ unverified))');
  await answer.getByRole('button', { name: 'Copy' }).last().click();
  expect(await copied()).toContain(String.raw`\frac{66.75}{1,912.40 (⚠ unverified)}`);

  await answer.locator('.katex data').press('Enter');
  await user.sees('Where 66.75 comes from');
});

test('markup in a file name, a header, a cell or a report stays text, in charts too', async () => {
  const [link, bold, image] = ["<a href='//example.invalid'>x</a>", '<b>Fare</b>', '<img src=x>'];
  const { user, page } = await userWithFile(
    `${image}.csv`,
    `City,${bold},<i>Kind</i>\n${link},5,<sup>a</sup>\n${image},7,$x^a$ %{y}\n`,
  );
  model.script(
    tool({ type: 'bar', x: 'City', y: [bold], color: '<i>Kind</i>' }),
    tool({ type: 'pie', x: 'City', y: [bold] }),
    tool({ type: 'heatmap', x: 'City', y: [bold], color: '<i>Kind</i>' }),
    `ACTION: DONE\n${link} ![](https://example.invalid/a.png)`,
  );
  await user.ask(`Tell me about ${image}`);
  const [bars, pie, heatmap] = [0, 1, 2].map((at) => page.locator('.js-plotly-plot').nth(at));
  await heatmap!.locator('.cbtitle').waitFor();

  expect(await bars!.locator('.legendtext').allTextContents()).toEqual(
    expect.arrayContaining(['<sup>a</sup>', '$x^a$ %{y}']),
  );
  expect(await bars!.textContent()).toContain(`Sum of ${bold}`);
  expect(await bars!.textContent()).toContain(image);
  expect(await pie!.locator('.legendtext').allTextContents()).toEqual([image, link]);
  expect(await heatmap!.textContent()).toContain('<i>Kind</i>');
  await pie!.scrollIntoViewIfNeeded();
  // A chart that is drawn again, as when a scrollbar narrows it, drops its hover text.
  await until(async () => {
    await page.evaluate(
      `Plotly.Fx.hover(document.querySelector('.js-plotly-plot'), [{ curveNumber: 0, pointNumber: 0 }])`,
    );
    return (await bars!.locator('.hovertext').allTextContents()).join().includes(image);
  });

  for (const label of ['Steps', 'Data and code']) await user.click(label);
  await page.getByRole('button', { name: 'Show as a table' }).first().click();
  await page.getByRole('figure').getByRole('cell', { name: link }).waitFor();
  await user.sees(`${image}.csv`);
  expect(await user.answers.locator('img, b, i, sup, svg a, .katex, a[href*=invalid]').count()).toBe(0);
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test('a percentage is drawn as one, in the dark on a phone', async () => {
  const { user, page } = await userWithFile('trips.csv', TRIPS, {
    colorScheme: 'dark',
    viewport: { width: 375, height: 800 },
  });
  model.script(
    query('SELECT "City", avg("Full") AS share, 100 * avg("Full") AS "Full" FROM df GROUP BY 1 ORDER BY 1'),
    tool({ type: 'bar', result: 'r1', y: ['share'] }),
    tool({ type: 'bar', result: 'r1', y: ['Full'] }),
    tool({ type: 'bar', x: 'City', y: ['Full'] }),
    'ACTION: DONE\nAlder is fuller.',
  );
  await user.ask('Which city is fuller?');
  await page.locator('.bartext').nth(5).waitFor();
  expect(await page.locator('.bartext').allTextContents()).toEqual([
    '60.00%',
    '12.50%',
    '60',
    '12.50',
    '60.00%',
    '12.50%',
  ]);
  expect(await page.locator('.ytick').first().textContent()).toBe('0%');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
  await user.checkAccessibility();
});

test('a stopped and a finished answer can be asked again', async () => {
  const { user } = await userWithFile();
  model.script(query(), () => {});
  await user.ask('How much was paid?');
  await user.sees('66.75');
  await user.click('Stop');
  await user.sees('Stopped before');

  for (const [at, word] of ['Paid', 'Spent'].entries()) {
    model.script(query(), `ACTION: DONE\n${word} 66.75.`);
    await user.click('Ask again');
    expect(await user.answers.nth(at).innerText()).toContain(`${word} 66.75.`);
  }
});

test("steps are followed only from the bottom, and outlast a proxy's refusal with none repeated", async () => {
  const { user, page } = await userWithFile('trips.csv', TRIPS, { viewport: { width: 900, height: 500 } });
  const think = (name: string) => `ACTION: THINK\n${`${name}\n`.repeat(30)}`;
  const [second, third, report] = [later(), later(), later()];
  model.script(think('first'), second.reply, third.reply, report.reply);
  const steps = page.getByRole('list', { name: 'Steps' }).getByRole('listitem');
  const top = async () => (await steps.first().boundingBox())!.y;
  const frames = () =>
    page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  await user.ask('How much was paid?');
  await user.sees('first');
  await frames();
  expect(await top()).toBeLessThan(0);

  await steps.first().evaluate((step) => step.scrollIntoView());
  const place = await top();
  second.give(think('second'));
  await user.sees('second');
  await frames();
  expect(await top()).toBe(place);

  // The stream breaks off after its first event, and a proxy refuses the next attempts.
  const first = JSON.stringify({ type: 'progress', step: 'start', text: 'Starting' });
  await page.route('**/events?after=*', (route) =>
    route.request().url().endsWith('=0')
      ? route.fulfill({ contentType: 'text/event-stream', body: `id: 1\ndata: ${first}\n\n` })
      : route.fulfill({ status: 429 }),
  );
  const refusal = page.waitForResponse((response) => response.status() === 429);
  await page.reload();
  await refusal;
  await user.sees('Reconnecting');
  third.give(query());
  await page.unrouteAll();
  await user.sees('66.75');
  expect(await steps.allInnerTexts()).toEqual(
    ['first', 'second', SQL, '66.75'].map((text) => expect.stringContaining(text)),
  );
  expect(await page.getByText('Reconnecting').count()).toBe(0);

  report.give('ACTION: DONE\nPaid 66.75.');
  await user.sees('Paid 66.75.');
});
