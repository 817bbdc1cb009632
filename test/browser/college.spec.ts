import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { Atrium } from '../support/atrium.js';
import { type College, startWithCollege, STUDENTS } from '../support/college.js';
import { useBrowser } from './visitor.js';

const CSE = 'Computer Science and Engineering';
const COUNT = 'How many students are in CSE?';
const LIST = 'List the students in CSE';

const visit = useBrowser();
let college: College;

beforeAll(async () => {
  college = await startWithCollege();
});
afterEach(() => college.nova.reset());
afterAll(() => college.stop());

async function newcomerAt(path: string, options?: BrowserContextOptions) {
  const user = await visit(college.atrium, options);
  await user.page.goto(path);
  await user.logIn();
  return { user, page: user.page };
}

async function connectedStudent(options?: BrowserContextOptions) {
  const user = await visit(college.atrium, options);
  await user.api.ok('POST', '/api/bip/session', { cookie: college.nova.login() });
  await user.page.goto('/college');
  await user.logIn();
  return { user, page: user.page };
}

async function paste(page: Page, text: string) {
  const box = page.getByRole('textbox', { name: /cURL/ });
  await box.fill(text);
  await box.press('Enter');
}

function studentsOfCse() {
  const { departments, students } = college.nova.data;
  const { id } = departments.find(({ name }) => name.toLowerCase() === CSE.toLowerCase())!;
  return students.filter(({ department }) => department === id);
}

const checkedFigure = (page: Page, figure: number) =>
  page.locator(`article data:text-is("${figure}")`).first();

test('a student connects, asks, follows up, finds the conversation again and disconnects', async () => {
  const { user, page } = await newcomerAt('/college');
  await page.getByRole('link', { name: 'Connect to BIP' }).click();
  await paste(page, 'theme=dark');
  await page.getByRole('alert').filter({ hasText: 'bip_session' }).waitFor();
  const cookie = college.nova.login();
  await paste(page, `curl '${college.nova.url}/nova' -b '${cookie}'`);
  await user.sees(`Connected as ${college.nova.student().name}`);
  const stored = await page.evaluate('JSON.stringify([localStorage, sessionStorage, history.state])');
  expect(stored).not.toContain('bip_session');

  await page.getByRole('link', { name: 'Ask a question' }).click();
  await user.ask(COUNT);
  await checkedFigure(page, studentsOfCse().length).click();
  await page.getByRole('dialog').locator('mark').waitFor();
  await page.keyboard.press('Escape');
  await user.sees('Source: /nova-api/students');
  await user.ask('List them');
  await user.sees(`Table of ${studentsOfCse().length} rows`);

  const address = page.url();
  expect(address).toMatch(/\/college\/\d+$/);
  await page.getByRole('link', { name: 'New analysis' }).click();
  await page.getByRole('link', { name: COUNT }).click();
  await page.waitForURL(address);
  await page.goto(address.replace('/college/', '/sessions/'));
  await page.waitForURL(address);

  await page.getByRole('link', { name: /^Connected as/ }).click();
  await user.click('Disconnect');
  await page.getByRole('dialog').getByRole('button', { name: 'Disconnect' }).click();
  await user.sees('Paste your login');
});

test.each([
  { locale: 'en-GB', examples: 'Try one of these' },
  { locale: 'zh-CN', examples: '试试这些问题' },
])('every example is answered with no model, in $locale on a phone', async ({ locale, examples }) => {
  const { user, page } = await connectedStudent({ locale, viewport: { width: 390, height: 800 } });
  for (let index = 0; index < 4; index++) {
    await page.getByRole('region', { name: examples }).getByRole('button').nth(index).click();
    await user.answers.getByText('/nova-api/').waitFor();
    const [, answer] = await user.api.ok('GET', `/api/sessions/${page.url().split('/').at(-1)}/messages`);
    expect(answer.metadata).toMatchObject({ answered: true, complete: true });
    await page.goBack();
  }
});

test('a first question waits through a reload, and is asked once the login arrives from elsewhere', async () => {
  const { user, page } = await newcomerAt('/college', { locale: 'zh-CN' });
  await user.click('列出 CSE 的学生');
  await user.sees('会自动重新提出你的问题');
  await page.getByRole('textbox', { name: '你的问题' }).fill(college.nova.login());
  await user.click('发送');
  await user.sees('因此没有发送');
  await page.reload();
  await user.sees('会自动重新提出你的问题');

  await user.api.ok('POST', '/api/bip/session', { cookie: college.nova.login() });
  await user.sees(`数据表（${studentsOfCse().length} 行）`);
  expect(await user.api.ok('GET', '/api/sessions')).toHaveLength(1);
});

test('a login that expires in mid-answer is renewed in place, and the question is asked again', async () => {
  const { user, page } = await connectedStudent();
  college.nova.before({ resource: 'students', page: 2 }, () => college.nova.expire());
  await user.ask(LIST);
  await user.sees('Your BIP login has expired');
  await page.reload();
  await paste(page, college.nova.login());

  await checkedFigure(page, studentsOfCse().length).waitFor();
  const [session] = await user.api.ok('GET', '/api/sessions');
  expect(await user.api.ok('GET', `/api/sessions/${session.id}/messages`)).toHaveLength(4);
});

test('a choice between namesakes waits, and is found again from anywhere', async () => {
  const { user, page } = await connectedStudent();
  const meant = college.nova.student(STUDENTS.secondNamesake);
  await user.ask(`Show the details of student ${meant.name}`);
  await page.getByRole('radio').first().waitFor();
  const address = page.url();

  await page.goto('/forms');
  await page.getByRole('main').getByRole('link').click();
  await page.waitForURL(address);
  await page.getByRole('radio', { name: meant.roll_no }).check();
  await user.click('Continue');
  await user.answers.getByText(meant.email).waitFor();
});

test('a question outlasts a reload, and can be stopped and asked again', async () => {
  const { user, page } = await connectedStudent();
  const isHanging = new Promise((resolve) =>
    college.nova.before({ resource: 'students', page: 2 }, () => resolve(0)),
  );
  college.nova.fail('hang', { resource: 'students', page: 2, times: Infinity });
  await user.ask(LIST);
  await Promise.all([isHanging, page.waitForURL(/\/college\/\d+$/)]);
  await page.reload();
  await user.click('Stop');
  await user.sees('Stopped before there was an answer.');

  college.nova.reset();
  await user.click('Ask again');
  await checkedFigure(page, studentsOfCse().length).waitFor();
});

test('an answer with rows missing says so', async () => {
  const { user } = await connectedStudent();
  college.nova.losePage('students', 2);
  await user.ask(LIST);
  await user.answers.getByRole('alert').filter({ hasText: 'This answer is incomplete' }).waitFor();
  expect(await user.answers.innerText()).toContain(`of ${studentsOfCse().length}`);
});

test('rows are text, link to the portal, and go to the analyst in one click', async () => {
  const { user, page } = await connectedStudent();
  const name = '<img src=x> [a](http://127.0.0.1/)';
  const id = college.nova.insert('students', { name, department: studentsOfCse()[0]!.department });
  const count = studentsOfCse().length;
  await user.ask(LIST);
  const listed = await user.answers.getByRole('row').nth(2).getByRole('link').getAttribute('href');
  const linked = studentsOfCse().find((student) => listed?.endsWith(`/students/${student.id}`));
  expect(await user.answers.getByRole('row').nth(2).innerText()).toContain(linked!.name);
  await user.click(`Table of ${count} rows`);
  const row = page.getByRole('region').getByRole('row').filter({ hasText: '[a](http://127.0.0.1/)' });
  expect(await row.getByRole('link').getAttribute('href')).toBe(
    `${college.nova.url}/nova/resources/students/${id}`,
  );
  expect(await user.answers.locator('img').count()).toBe(0);

  await user.click('Analyse these rows');
  await page.waitForURL(/\?file=\d+$/);
  expect(await user.api.ok('GET', '/api/files')).toMatchObject([{ internal_only: true }]);
  await page.getByPlaceholder('Ask about your data').waitFor();
  await user.ask('How many rows are there?');
  await checkedFigure(page, count).waitFor();
});

test('without a portal, the page says who can set one up', async () => {
  const atrium = await Atrium.start();
  try {
    const user = await visit(atrium);
    await user.logIn();
    await user.page.getByRole('link', { name: 'College portal' }).click();
    await user.sees('Ask an administrator to set the portal’s address');
    expect(await user.questionBox.count()).toBe(0);
  } finally {
    await atrium.stop();
  }
});
