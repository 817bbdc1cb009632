import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import type { BrowserContextOptions } from 'playwright-core';
import { Atrium, PASSWORD } from '../support/atrium.js';
import { useBrowser } from './visitor.js';

const SENTENCE = '后天去合肥见供应商，预算六千八，记在采购部';
const COLLEGE_QUESTION = 'Faculties teaching me';

const LANGUAGES = [
  {
    locale: 'en-GB',
    file: 'sales.xlsx',
    question: 'Bar chart of Revenue by Region',
    words: {
      files: 'Files',
      askAboutFile: 'Ask about this file',
      requisitions: 'Requisitions',
      submit: 'Submit for approval',
      documents: 'My documents',
      college: 'College portal',
      analyse: 'Analyse these rows',
    },
  },
  {
    locale: 'zh-CN',
    file: '销售.xlsx',
    question: '各区域销售额柱状图',
    words: {
      files: '文件',
      askAboutFile: '分析这个文件',
      requisitions: '申请单',
      submit: '提交审批',
      documents: '我的单据',
      college: '校园门户',
      analyse: '分析这些数据',
    },
  },
];

// Each test goes through many screens, and runs axe-core on all of them.
jest.setTimeout(600_000);

const visit = useBrowser();
let demo: Atrium;

beforeAll(async () => {
  demo = await Atrium.start({}, 'demo');
});
afterAll(() => demo.stop());

async function visitAsAdmin(options: BrowserContextOptions) {
  const user = await visit(demo, options);
  await user.page.getByLabel(/^(Username|用户名)$/).waitFor();
  await user.checkAccessibility();
  await user.logIn(PASSWORD, 'admin');
  await user.page.getByRole('heading', { name: /^(New analysis|新建分析)$/ }).waitFor();
  return user;
}

test.each(LANGUAGES)("each assistant's main path in $locale", async ({ locale, file, question, words }) => {
  const user = await visitAsAdmin({ locale });
  const { page } = user;
  const main = page.getByRole('main');
  const go = (name: string) =>
    page.getByRole('navigation').first().getByRole('link', { name }).first().click();

  async function send(text: string) {
    await main.locator('textarea').first().fill(text);
    await user.checkAccessibility();
    await main.locator('textarea').first().press('Enter');
  }

  await go(words.files);
  await main.getByRole('link', { name: file }).first().click();
  await main.getByRole('link', { name: words.askAboutFile }).click();
  await page.waitForURL(/\?file=/);
  await main.getByRole('button', { name: file, exact: true }).waitFor();
  await send(question);
  await user.answers.locator('.bars .point').first().waitFor();
  await user.checkAccessibility();
  await user.answers.locator('data').first().click();
  await page.getByRole('dialog').locator('mark').first().waitFor();
  await user.checkAccessibility();
  await page.keyboard.press('Escape');

  await go(words.requisitions);
  await main.getByRole('link', { name: words.documents }).waitFor();
  await send(SENTENCE);
  await user.sees(/6,?800\.00/);
  await user.checkAccessibility();
  await user.click(words.submit);
  await user.sees('王五');
  await main.getByRole('link', { name: words.documents }).first().click();
  await main
    .getByRole('link', { name: /合肥|^S\d+/ })
    .first()
    .waitFor();
  await user.checkAccessibility();

  await go(words.college);
  await user.sees('Asha Demostudent');
  await send(COLLEGE_QUESTION);
  await user.answers.getByRole('table').first().waitFor();
  await user.checkAccessibility();
  await user.answers.getByRole('button', { name: words.analyse }).click();
  await page.waitForURL(/\?file=/);
});

test.each([
  { colorScheme: 'light', locale: 'en-GB', viewport: { width: 1280, height: 800 } },
  { colorScheme: 'dark', locale: 'zh-CN', viewport: { width: 375, height: 700 } },
] as const)(
  'every screen in $colorScheme, $viewport.width wide, is accessible, fits, has its own title and says where data goes',
  async (options) => {
    const admin = await demo.admin();
    const file = (await admin.ok('GET', '/api/files')).find(({ name }: any) => name === 'sales.xlsx');
    const analysis = await admin.ask('What is the total Revenue by Region?', { file_ids: [file.id] });
    const college = await admin.ok('POST', '/assistant/ask', { user_question: COLLEGE_QUESTION });
    const requisition = await admin.ok('POST', '/api/expense/requisitions', { user_input: SENTENCE });
    await admin.ok('POST', '/api/saved-analyses', { task_id: analysis.task_id, name: options.colorScheme });
    await admin.ok('POST', '/api/memory', { content: `Our year starts in April (${options.colorScheme})` });
    const screens = [
      ...['/', `/sessions/${analysis.session_id}`, '/history', '/forms', '/files', `/files/${file.id}`],
      ...['/saved', '/memory', '/servers', '/connect', '/settings', '/nowhere'],
      ...['', '/documents', '/aliases', `/tasks/${requisition.task_id}`].map((path) => `/expenses${path}`),
      ...['', '/connect', `/${college.session_id}`].map((path) => `/college${path}`),
      ...['users', 'models', 'usage', 'templates', 'integrations'].map((path) => `/admin/${path}`),
    ];

    const user = await visitAsAdmin(options);
    const { page } = user;
    const titles = [];
    for (const screen of screens) {
      await page.goto(screen, { waitUntil: 'domcontentloaded' });
      await page
        .getByRole('button', { name: /^(Where your data goes: No model|数据去向: 未使用模型)$/ })
        .waitFor();
      await page.getByRole('link', { name: /^(Waiting for you|待我回答) \d$/ }).waitFor();
      await page
        .getByRole('status', { name: /^(Loading|加载中)$/ })
        .first()
        .waitFor({ state: 'detached' });
      await user.checkAccessibility();
      const overflow = await page.evaluate(`[document.documentElement, document.querySelector('main > div')]
        .map((element) => element.scrollWidth - element.clientWidth)`);
      expect([screen, overflow]).toEqual([screen, [0, 0]]);
      titles.push(await page.title());
    }
    expect(titles).toEqual([...new Set(titles)]);
  },
);
