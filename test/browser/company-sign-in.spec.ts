import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { Atrium, PASSWORD } from '../support/atrium.js';
import { CompanyProvider } from '../support/company-provider.js';
import { OAuthApp } from '../support/oauth.js';
import { useBrowser } from './visitor.js';

const visit = useBrowser();
let company: CompanyProvider;
let atrium: Atrium;

beforeAll(async () => {
  company = await CompanyProvider.start();
  atrium = await Atrium.start(company.environment);
  company.admit(atrium.url);
  company.people.set('new', { name: 'Sample One' }).set('known', {});
});
afterAll(() => Promise.all([atrium.stop(), company.stop()]));

async function visitWithProvider() {
  const user = await visit(atrium);
  await user.page.route(`${company.issuer}/**`, (route) => route.continue());
  return user;
}

async function signInAs(page: Page, subject: string) {
  await page.getByLabel('Person', { exact: true }).fill(subject);
  await page.keyboard.press('Enter');
}

test("a refusal shows in both languages, and a sign-in returns to an app's consent page", async () => {
  const user = await visitWithProvider();
  const { page } = user;
  const app = await OAuthApp.register(atrium.url, { client_name: 'Sample editor' });
  await page.goto(app.authorization().href);
  const consentPage = page.url();
  await user.click('Company sign-in');
  await signInAs(page, 'nobody');
  await user.sees('Company sign-in was cancelled');
  await user.click('中文');
  await user.sees('企业登录已取消');

  await user.click('使用企业账号登录');
  await signInAs(page, 'new');
  await user.sees('Sample editor');
  expect(page.url()).toBe(consentPage);
});

test('a user attaches their company account, and then signs in with it', async () => {
  const user = await visitWithProvider();
  const { page } = user;
  await user.logIn();
  await page.getByRole('link', { name: 'Settings' }).click();
  await user.click('Attach company account');
  await page.getByLabel('Current password').fill(PASSWORD);
  await user.click('Continue');
  await signInAs(page, 'known');
  await user.sees('You can now sign in to this account');
  await user.click('Close');

  await user.click(user.api.username);
  await page.getByRole('menuitem', { name: 'Log out' }).click();
  await user.click('Company sign-in');
  await user.sees(user.api.username);
});
