import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { type Atrium, PASSWORD } from '../support/atrium.js';

export function findChromium() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to where it is.');
  return found;
}

/**
 * Gives a suite a real Chromium. A test fails if its pages logged an error, broke the content security policy or asked
 * another origin for anything.
 */
export function useBrowser(flags: string[] = []) {
  let browser: Browser;
  let problems: string[] = [];

  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: findChromium(),
      args: ['--disable-gpu', '--disable-quic', ...flags],
    });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const seen = problems;
    problems = [];
    expect(seen).toEqual([]);
  });
  afterAll(() => browser.close());

  /** A new user, at the login form. */
  return async function visit(atrium: Atrium, options: BrowserContextOptions = {}) {
    const { baseURL = atrium.url } = options;
    const page = await browser.newPage({ baseURL, locale: 'en-GB', ...options });
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => {
      const isRefusal = /responded with a status of 4\d\d/.test(message.text());
      // The header is for HTTPS, and a server behind a proxy cannot always tell whether it has that.
      const isPlainHttpNotice = message
        .text()
        .startsWith('The Cross-Origin-Opener-Policy header has been ignored');
      if (message.type() === 'error' && !isRefusal && !isPlainHttpNotice) problems.push(message.text());
    });
    // Chromium logs no violation that a script has caught, such as a library's trial of `eval`.
    await page.addInitScript(`addEventListener('securitypolicyviolation', (event) =>
      console.error('Against ' + event.effectiveDirective + ': ' + event.blockedURI + ' in ' + event.sourceFile))`);
    await page.route(
      (url) => url.origin !== baseURL,
      (route) => {
        problems.push(`Outside request: ${route.request().url()}`);
        return route.abort();
      },
    );
    await page.goto('/');
    return new Visitor(page, await atrium.newUser(), (found) => problems.push(...found));
  };
}

class Visitor {
  constructor(
    readonly page: Page,
    readonly api: Awaited<ReturnType<Atrium['newUser']>>,
    private readonly report: (problems: string[]) => void,
  ) {}

  async logIn(password = PASSWORD, username = this.api.username) {
    await this.page.getByLabel(/^(Username|用户名)$/).fill(username);
    await this.page.getByLabel(/^(Password|密码)$/).fill(password);
    await this.page.keyboard.press('Enter');
  }

  click(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  /** Waits until the text is on the screen. */
  sees(text: string | RegExp) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** What axe-core finds serious or critical on the screen fails the test at its end, so one run lists it all. */
  async checkAccessibility() {
    // Half-way through a fade, any text lacks contrast.
    await this.page.evaluate(`Promise.allSettled(document.getAnimations()
      .filter(({ effect }) => effect.getTiming().iterations !== Infinity)
      .map(({ finished }) => finished)).then(() => {})`);
    if (!(await this.page.evaluate(`'axe' in window`))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>(
      `axe.run({ resultTypes: ['violations'] })`,
    );
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id} at ${this.page.url()}: ${html}\n${failureSummary}`),
      );
    this.report(findings);
  }

  async offerFile(name: string, content: string) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.click('Upload')]);
    await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
  }

  async upload(name: string, content: string) {
    await this.offerFile(name, content);
    await this.page.getByRole('button', { name, exact: true }).waitFor();
  }

  get questionBox() {
    return this.page.getByRole('textbox', { name: 'Your question' });
  }

  async ask(question: string) {
    await this.questionBox.fill(question);
    await this.questionBox.press('Enter');
  }

  get answers() {
    return this.page.getByRole('article');
  }
}
