import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { type BrowserContext, chromium } from 'playwright-core';
import yauzl from 'yauzl';
import { PASSWORD } from '../support/atrium.js';
import { type College, startWithCollege, STUDENTS } from '../support/college.js';
import { scratchFolder } from '../support/storage.js';
import { findChromium } from './visitor.js';

let college: College;
let browser: BrowserContext | undefined;
/** Under another host name than the portal's, so that each permission is needed. */
let atriumUrl: string;
const extension = join(scratchFolder(), 'extension');

beforeAll(async () => {
  college = await startWithCollege();
  atriumUrl = college.atrium.url.replace('127.0.0.1', 'localhost');
  const { headers } = await college.atrium.admin();
  const response = await fetch(`${atriumUrl}/api/bip/extension`, { headers });
  const zip = await yauzl.fromBufferPromise(Buffer.from(await response.arrayBuffer()));
  mkdirSync(extension);
  for await (const entry of zip.eachEntry())
    writeFileSync(join(extension, entry.fileName), await buffer(await zip.openReadStreamPromise(entry)));
});
afterEach(() => browser?.close());
afterAll(() => college.stop());

/** A browser in which the extension has just been loaded, with the page that it opens, and its popup. */
async function install(locale: string) {
  const context = await chromium.launchPersistentContext(scratchFolder(), {
    executablePath: findChromium(),
    locale,
    args: ['--disable-gpu', `--disable-extensions-except=${extension}`, `--load-extension=${extension}`],
  });
  browser = context;
  context.setDefaultTimeout(60_000);
  const page = context.pages()[1] ?? (await context.waitForEvent('page'));
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'));
  const popup = await context.newPage();
  await popup.goto(new URL('popup.html', worker.url()).href);
  const shows = (text: string) => popup.getByRole('status').getByText(text).waitFor();
  return { page, popup, shows, portal: await context.newPage() };
}

test('it asks for two hosts, cookies and storage', () => {
  expect(JSON.parse(readFileSync(join(extension, 'manifest.json'), 'utf8'))).toMatchObject({
    manifest_version: 3,
    permissions: ['cookies', 'storage'],
    host_permissions: ['*://127.0.0.1/*', `${atriumUrl}/*`],
  });
});

test("once paired, it keeps Atrium connected with the student's own login", async () => {
  const { nova, atrium } = college;
  const user = await atrium.newUser();
  const connection = () => user.ok('GET', '/api/bip/session');
  const { page, popup, portal, shows } = await install('en-GB');
  const logIn = async (studentId?: number) => {
    await portal.goto(`${nova.url}/nova/login`);
    await portal.getByLabel('Email').fill(nova.student(studentId).email);
    await portal.getByRole('button', { name: 'Log in' }).click();
  };
  await shows('Not paired');

  await page.bringToFront();
  await page.getByLabel(/^Username$/).fill(user.username);
  await page.getByLabel(/^Password$/).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Pair the extension' }).click();
  await shows('not logged in to BIP');

  await logIn();
  await shows('Connected');
  expect((await connection()).user.name).toBe(nova.student().name);
  const fromAtrium = nova.requests.findLast(({ headers }) => !headers['user-agent']?.includes('Chrome'));
  expect(Object.keys(fromAtrium!.cookies)).toHaveLength(5);

  // The browser's login is gone, while Atrium's copy still works.
  await portal.context().clearCookies({ domain: '127.0.0.1' });
  await portal.reload();
  await shows('not logged in to BIP');
  await logIn(STUDENTS.other);
  await shows('Someone else is logged in');
  expect(await connection()).toMatchObject({ connected: true, user: { name: nova.student().name } });

  nova.expire();
  const query = () => user.call('POST', '/assistant/ask', { user_question: 'How many students are there?' });
  expect((await query()).status).toBe(409);
  await logIn();
  await shows('Connected');
  expect((await query()).status).toBe(200);

  await user.ok('DELETE', '/api/bip/session');
  await popup.getByRole('button', { name: 'Send now' }).click();
  await shows('Not paired');
  expect((await connection()).connected).toBe(false);
});

test('it speaks Chinese', async () => {
  const { popup, shows } = await install('zh-CN');
  await shows('尚未配对');
  expect(await popup.getByRole('link', { name: '打开 BIP' }).getAttribute('href')).toBe(
    `${college.nova.url}/nova`,
  );
});
