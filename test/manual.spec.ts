import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Settings } from '@app/config';
import { expect, test } from '@jest/globals';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';

const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

const textOf = (page: string) => readFileSync(page, 'utf8');
const htmlOf = (page: string) =>
  micromark(textOf(page), { extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, match]) => match!);

function linksOf(page: string) {
  return found(htmlOf(page), /<(?:a href|img src)="(?!\w+:)([^"]*)"/g).map((link) => {
    const [path, anchor] = decodeURI(link).split('#');
    return { link, anchor, target: path ? join(dirname(page), path) : page };
  });
}

/** As GitHub makes them. */
function anchorsOf(page: string) {
  return found(htmlOf(page), /<h\d>(.*)<\/h\d>/g).map((heading) =>
    heading
      .toLowerCase()
      .replace(/<[^>]*>|&\w+;|[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/** Every variable that `Settings` looks at, but for the system's `PATH`. `NO_PROXY` is read only when there is a proxy. */
function settingNames() {
  const names = new Set<string>();
  const get = (values: Record<string, string>, name: string) => (names.add(name), values[name]);
  new Settings(new Proxy({ HTTP_PROXY: 'proxy.test' }, { get }));
  return [...names].filter((name) => name !== 'PATH');
}

test.each(PAGES)('every relative link in %s leads to a file and its heading', (page) => {
  const broken = linksOf(page).filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test('the README, or a guide that it links, leads to every page', () => {
  const linkedFrom = (page: string) => linksOf(page).map(({ target }) => target);
  const guides = linkedFrom('README.md').filter((page) => PAGES.includes(page) && dirname(page) === 'docs');
  const reached = ['README.md', ...guides].flatMap((page) => [page, ...linkedFrom(page)]);
  expect(PAGES.filter((page) => !reached.includes(page))).toEqual([]);
});

test('docs/settings.md has a row for every setting, and for nothing else', () => {
  const firstCells = found(textOf('docs/settings.md'), /^\|([^|]+)/gm).join();
  const listed = found(firstCells, /`([A-Z_]+)`/g).flatMap((name) =>
    name.startsWith('_') ? [`LLM_INTERNAL${name}`, `LLM_EXTERNAL${name}`] : name,
  );
  expect(new Set(listed)).toEqual(new Set(settingNames().map((name) => name.toUpperCase())));
});

test('every npm script that a page gives exists', () => {
  const { scripts } = JSON.parse(textOf('package.json'));
  const given = PAGES.flatMap((page) => found(textOf(page), /npm run (\w[\w:-]*)/g));
  expect(given).toContain('build');
  expect(given.filter((name) => !(name in scripts))).toEqual([]);
});
