import {
  cpSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installedPath } from '@app/core';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium, runCommand } from '../support/atrium.js';
import { scratchFolder } from '../support/storage.js';

const CLIP = 'libs/core/src/clip.ts';
const [root, second, outside] = [1, 2, 3].map(() => realpathSync(scratchFolder())) as [
  string,
  string,
  string,
];
let atrium: Atrium;

function write(path: string, content: string | Uint8Array, folder = root) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

async function send(method: string, params: object) {
  return (await (await atrium.admin()).call('POST', '/api/context', { type: 'request', method, params }))
    .body;
}

async function get(scope: object = {}, rest: object = {}) {
  const { result, error } = await send('getContext', { contextTypes: ['code'], scope, ...rest });
  expect(error ?? result.metadata.failedProviders).toEqual([]);
  return { ...result, code: result.context?.code };
}

beforeAll(async () => {
  for (const path of ['libs', 'config', 'README.md', 'package.json', 'package-lock.json'])
    cpSync(installedPath(path), join(root, path), { recursive: true });
  write('.gitignore', 'dist/\n');
  atrium = await Atrium.start({ CONTEXT_ROOTS: root + delimiter + second, DATA_DIR: join(root, 'state') });
});

afterAll(() => atrium.stop());

test("a named file of Atrium's source comes whole, with the project's structure and dependencies", async () => {
  const { code } = await get({ files: [CLIP] }, { maxTokens: 16_000 });
  const { size, mtimeMs } = statSync(join(root, CLIP));
  expect(code.files[CLIP]).toMatchObject({
    content: readFileSync(join(root, CLIP), 'utf8'),
    language: 'typescript',
    size,
    lastModified: Math.round(mtimeMs),
    ast: { symbols: [{ kind: 'function', name: 'clip' }] },
  });
  expect(code.structure['./']).toContain('package.json');
  expect(code.dependencies).toContainEqual({ name: 'zod', version: expect.any(String), type: 'production' });
  expect(code.files['package-lock.json']).toBeUndefined();
});

test('with little room a named file is an outline, or its beginning', async () => {
  const path = 'libs/context/src/roots/tree.ts';
  const { files } = (await get({ files: [path] }, { maxTokens: 1400 })).code;
  expect(files[path].content).toBeUndefined();
  expect(files[path].ast.symbols).toContainEqual(expect.objectContaining({ name: 'Tree' }));

  const lock = (await get({ files: ['package-lock.json'] })).code.files['package-lock.json'];
  expect(lock).toMatchObject({ truncated: true, content: expect.stringContaining('lockfileVersion') });
});

test('what a named file imports, and what matches the query, comes before the rest', async () => {
  const near = await get({ files: ['libs/context/src/roots/roots.check.ts'] }, { maxTokens: 12_000 });
  expect(Object.keys(near.code.files)).toContain('libs/context/src/roots/roots.service.ts');
  write('deep/down/in/here/pets.py', 'def feed(wombat):\n    """喂养袋熊"""');
  for (const query of ['How does feeding wombats work?', '怎么喂养袋熊']) {
    const { files } = (
      await get({ query, directories: ['deep', 'config', 'libs/core'] }, { maxTokens: 2000 })
    ).code;
    expect(Object.keys(files)).toContain('deep/down/in/here/pets.py');
  }
});

test('directories narrow the files, and keep the manifest above them', async () => {
  const { code } = await get({ directories: ['config/'] }, { maxTokens: 30_000 });
  expect(Object.keys(code.structure)).toEqual(['config/src/']);
  expect(Object.keys(code.files).sort()).toEqual(
    code.structure['config/src/'].map((name: string) => `config/src/${name}`),
  );
  expect(code.dependencies.length).toBeGreaterThan(10);
});

test('each edit reaches the very next request, and the delta', async () => {
  const scope = { directories: ['edited'] };
  write('edited/a.py', 'n = 0');
  for (let edit = 1; edit < 10; edit++) {
    write('edited/a.py', `n = ${edit}`);
    expect((await get(scope)).code.files['edited/a.py'].content).toBe(`n = ${edit}`);
  }
  const since = (await get(scope)).contextId;
  write('edited/b.py', 'm = 1');
  rmSync(join(root, 'edited/a.py'));
  const { added, removed } = (await get(scope, { since })).delta;
  expect(added).toMatchObject([{ path: '/code/files/edited/b.py', value: { content: 'm = 1' } }]);
  expect(removed).toMatchObject([{ path: '/code/files/edited/a.py' }]);
});

test('what cannot be served is said', async () => {
  write('dist/main.js', 'built');
  write('odd/logo.png', Uint8Array.of(137, 0, 1));
  write('odd/package.json', '{');
  const files = ['dist/main.js', '.git/config', 'state/anything', 'none.ts', 'odd/logo.png'];
  const { code } = await get({ files, directories: ['odd', 'nowhere'] });
  expect(code.unavailable).toEqual({
    'dist/main.js': 'ignored',
    '.git/config': 'ignored',
    'state/anything': 'ignored',
    'none.ts': 'missing',
    nowhere: 'missing',
    'odd/package.json': 'broken-manifest',
  });
  expect(code.files['odd/logo.png']).toEqual({
    language: 'text',
    size: 3,
    lastModified: expect.any(Number),
    unread: 'binary',
  });
});

test('the second root is read when it is asked for, and nothing outside is', async () => {
  write('main.go', 'package main', second);
  write('private.txt', 'outside', outside);
  symlinkSync(outside, join(root, 'way-out'));
  expect(Object.keys((await get({ directories: [second] })).code.files)).toEqual([join(second, 'main.go')]);
  expect(JSON.stringify((await get()).code)).not.toContain(second);
  for (const scope of [{ files: ['way-out/private.txt'] }, { files: ['../x'] }, { directories: [outside] }])
    expect((await send('getContext', { contextTypes: ['code'], scope })).error.code).toBe(
      'PATH_OUTSIDE_ROOTS',
    );
});

test('no part of a secret leaves, in a body, a signature, a cut or a dependency', async () => {
  const token = `ghp_${'Zq7Xw2'.repeat(6)}`;
  write('keys/.env', 'GREETING=Zq7Xw2');
  write('keys/a.py', `def f(${'a'.repeat(170)}="${token}"):\n${'  pass\n'.repeat(500)}`);
  write('keys/notes.txt', `${'word '.repeat(197)}${token}${' word'.repeat(2000)}`);
  write('keys/requirements.txt', 'a @ https://me:Zq7Xw2@example.com/a.zip');
  const files = ['keys/.env', 'keys/a.py', 'keys/notes.txt'];
  for (const maxTokens of [700, 20_000]) {
    const { code } = await get({ files, directories: ['keys'] }, { maxTokens });
    expect(code.files['keys/.env'].content).toBe('GREETING=[redacted]');
    expect(JSON.stringify(code)).not.toContain('Zq7');
  }
});

test('an update is an overlay with its own outline, and the disk stays as it is', async () => {
  const onDisk = readFileSync(join(root, CLIP), 'utf8');
  const { contextId } = await get({ files: [CLIP, 'README.md', 'new/a.rb'] });
  const update = (...updates: object[]) => send('updateContext', { contextId, updates });
  const content = 'export function 剪() {}';
  await update(
    { operation: 'update', path: `/code/files/${CLIP}`, value: { content, lastModified: 5 } },
    { operation: 'add', path: '/code/files/new/a.rb', value: { content: '' } },
    { operation: 'remove', path: '/code/files/README.md' },
  );
  const { files, unavailable } = (await send('getContext', { contextId })).result.context.code;
  expect(unavailable?.['new/a.rb']).toBeUndefined();
  expect(files[CLIP]).toMatchObject({
    content,
    size: 24,
    lastModified: 5,
    ast: { symbols: [{ name: '剪' }] },
  });
  expect([files['new/a.rb'].language, files['README.md']]).toEqual(['ruby', undefined]);
  expect((await get({ files: [CLIP] })).code.files[CLIP].content).toBe(onDisk);
  expect(statSync(join(root, 'new'), { throwIfNoEntry: false })).toBeUndefined();

  for (const [path, value, code] of [
    ['/code/files/../x.js', { content }, 'PATH_OUTSIDE_ROOTS'],
    ['/code/files/x.js', { content: 1 }, 'INVALID_UPDATE'],
    ['/code/files/libs', { content }, 'INVALID_UPDATE'],
    ['/code/structure', {}, 'INVALID_UPDATE'],
  ])
    expect((await update({ operation: 'add', path, value })).error.code).toBe(code);
});

test('a file may be named by its URI, as editors do', async () => {
  write('uri/报 表.py', 'total = 1');
  const { code } = await get({ files: [pathToFileURL(join(root, 'uri/报 表.py')).href] });
  expect(code.files['uri/报 表.py'].content).toBe('total = 1');
  for (const uri of [pathToFileURL(outside).href, 'file:///a%2Fb'])
    expect((await send('getContext', { scope: { files: [uri] } })).error.code).toBe('PATH_OUTSIDE_ROOTS');
});

test('the structure and the dependencies follow the updates', async () => {
  write('shop/package.json', '{"dependencies": {"on-disk": "1"}}', second);
  write('shop/old.js', 'let old;', second);
  const shop = join(second, 'shop/');
  const { contextId } = await get({ directories: [shop], files: [`${shop}new/cart.js`, `${shop}old.js`] });
  const update = (operation: string, name: string, content?: string) => ({
    operation,
    path: `/code/files/${shop}${name}`,
    value: { content },
  });
  const updates = [
    update('add', 'new/cart.js', 'let cart;'),
    update('update', 'package.json', '{"dependencies": {"unsaved": "2"}}'),
    update('remove', 'old.js'),
  ];
  expect((await send('updateContext', { contextId, updates })).error).toBeUndefined();

  const { code } = (await send('getContext', { contextId })).result.context;
  expect(code.structure).toEqual({ [shop]: ['package.json'], [`${shop}new/`]: ['cart.js'] });
  expect(code.dependencies).toEqual([{ name: 'unsaved', version: '2', type: 'production' }]);
  expect(code.unavailable).toEqual({ [`${shop}old.js`]: 'missing' });
  const narrowed = await get({ directories: [`${shop}new`] }, { contextId });
  expect(narrowed.code.structure).toEqual({ [`${shop}new/`]: ['cart.js'] });

  for (const wrong of [update('update', 'old.js'), update('update', 'old.js/content', 'let part;')]) {
    const { error } = await send('updateContext', { contextId, updates: [wrong] });
    expect(error).toMatchObject({ code: 'INVALID_UPDATE', details: { path: wrong.path } });
  }
});

test('a file that was only searched is fresh when it is searched again or named', async () => {
  const scope = { directories: ['searched'], query: 'zebra' };
  for (const name of ['a', 'b', 'c']) write(`searched/${name}.txt`, 'nothing');
  await get(scope, { maxTokens: 1 });
  write('searched/b.txt', 'edited');
  expect((await get({ files: ['searched/b.txt'] })).code.files['searched/b.txt'].content).toBe('edited');
  write('searched/c.txt', 'zebra');
  expect(Object.keys((await get(scope)).code.files)[0]).toBe('searched/c.txt');
});

test('the doctor counts the files of each root, and ends', async () => {
  const folder = scratchFolder();
  write('a.txt', '', folder);
  const { stdout } = await runCommand(['doctor'], { CONTEXT_ROOTS: folder, DATA_DIR: scratchFolder() });
  expect(stdout).toContain(`Files in ${folder} that are not ignored: 1.`);
});
