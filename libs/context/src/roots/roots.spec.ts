import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { Settings } from '@app/config';
import { afterEach, expect, test } from '@jest/globals';
import { filter, firstValueFrom } from 'rxjs';
import { scratchFolder } from '../../../../test/support/storage.js';
import { Roots } from './roots.service.js';

let root: string;
let roots: Roots;

function write(files: Record<string, string | Uint8Array>, folder = root) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

const folderWith = (files: Parameters<typeof write>[0]) => write(files, realpathSync(scratchFolder()));

async function open(files: Parameters<typeof write>[0], more: (root: string) => string[] = () => []) {
  root = folderWith(files);
  const CONTEXT_ROOTS = [root, ...more(root)].join(delimiter);
  roots = new Roots(new Settings({ CONTEXT_ROOTS, DATA_DIR: join(root, 'state') }));
  await roots.refresh();
}

/** Does something, and waits until the watcher alone has told of it. */
async function heard(event: string, path: string, action: () => void) {
  const change = firstValueFrom(roots.changes.pipe(filter((change) => change.path === path)));
  action();
  expect(await change).toEqual({ event, path });
}

afterEach(() => roots.onModuleDestroy());

test('.gitignore is honoured as git does, and .git, node_modules and DATA_DIR are left out', async () => {
  const kept = ['.gitignore', 'a/.gitignore', 'a/b/only', 'a/build/x', 'a/keep.log', 'only', 'x.LOG'];
  const ignored = ['x.log', 'build/x', 'a/only', 'a/b/x.tmp', '.git/config', 'node_modules/m/x', 'state/key'];
  await open({
    ...Object.fromEntries([...kept, ...ignored].map((path) => [path, ''])),
    '.gitignore': '*.log\r\nbuild/\r\n!build/x\r\n!state\r\n',
    'a/.gitignore': '# note\n!keep.log\n/only\n*.tmp\n!build/\n',
  });
  expect(roots.paths()).toEqual(kept);
  expect(ignored.map((path) => roots.locate(path).is)).toEqual(ignored.map(() => 'ignored'));
  expect(roots.locate('a/none').is).toBe('missing');
});

test('a changed .gitignore counts at once, in the folders below it too', async () => {
  await open({ '.gitignore': 'a/', 'a/x': '', 'b/c/y': '' });
  write({ '.gitignore': 'y' });
  await roots.refresh();
  expect(roots.paths()).toEqual(['.gitignore', 'a/x']);
  await heard('file-changed', 'a/x', () => write({ 'a/x': 'now watched' }));
});

test('no link leads out, not even one that is made later', async () => {
  const outside = folderWith({ x: 'outside' });
  await open({ 'a/x': 'inside', y: 'inside', z: 'inside' });
  rmSync(join(root, 'a'), { recursive: true });
  rmSync(join(root, 'y'));
  symlinkSync(outside, join(root, 'a'));
  symlinkSync(join(outside, 'x'), join(root, 'y'));
  symlinkSync('z', join(root, 'alias'));
  execFileSync('mkfifo', [join(root, 'pipe')]);

  for (const path of ['a/x', 'y']) expect((await roots.read(path)).text).toBeUndefined();
  await roots.refresh();
  expect(roots.paths()).toEqual(['z']);
  expect(roots.locate('alias')).toEqual({ path: 'z', is: 'file' });
  for (const name of ['a', 'a/x', 'a/none', 'y', '..', join(outside, 'x'), `${root}-twin/x`])
    expect(() => roots.locate(name)).toThrow('outside the folders');
});

test('a file of another root goes by its absolute path', async () => {
  const other = folderWith({ x: 'second' });
  await open({ x: 'first', 'inner/y': '' }, (root) => [other, join(root, 'inner')]);
  expect(roots.paths()).toEqual([`${other}/x`, 'inner/y', 'x']);
  expect(roots.locate(join(root, 'x')).path).toBe('x');
  expect((await roots.read(roots.locate(join(other, 'x')).path)).text).toBe('second');
});

test('text is decoded, and what is binary or huge is not read', async () => {
  const files = {
    gbk: Buffer.from('d6d0cec4', 'hex'),
    wide: Buffer.from('\ufeffwide', 'utf16le'),
    binary: Buffer.from([1, 0, 2]),
    huge: 'x'.repeat(1_000_001),
  };
  await open(files);
  const read = await Promise.all(Object.keys(files).map((path) => roots.read(path)));
  expect(read.map(({ text, unread }) => text ?? unread)).toEqual(['中文', 'wide', 'binary', 'too-large']);
});

test('edits of the same size, faster than the clock and the watcher, are each seen', async () => {
  await open({ x: '' });
  const revisions = new Set<string>();
  for (let edit = 100; edit < 300; edit++) {
    write({ x: String(edit) });
    revisions.add(await roots.refresh());
    expect((await roots.read('x')).text).toBe(String(edit));
  }
  expect(revisions.size).toBe(200);
});

test('the watcher tells of files in folders that are new, moved and removed', async () => {
  await open({ x: '' });
  const staged = folderWith({ saved: 'by an editor', 'a/b/c/y': '' });
  await heard('file-changed', 'x', () => renameSync(join(staged, 'saved'), join(root, 'x')));
  await heard('file-created', 'a/b/c/y', () => renameSync(join(staged, 'a'), join(root, 'a')));
  await heard('file-changed', 'a/b/c/y', () => write({ 'a/b/c/y': 'one' }));
  await heard('file-deleted', 'a/b/c/y', () => renameSync(join(root, 'a'), join(root, 'd')));
  await roots.refresh();
  await heard('file-changed', 'd/b/c/y', () => write({ 'd/b/c/y': 'three' }));
  await heard('file-deleted', 'd/b/c/y', () => rmSync(join(root, 'd'), { recursive: true }));
  expect(roots.paths()).toEqual(['x']);
});

test('with no watcher, an answer is still fresh', async () => {
  await open({ x: 'old', y: '' });
  await roots.read('x');
  await roots.onModuleDestroy();
  write({ x: 'newer', 'a/z': '' });
  rmSync(join(root, 'y'));
  await roots.refresh();
  expect([roots.paths(), (await roots.read('x')).text]).toEqual([['a/z', 'x'], 'newer']);
});

test.each(['', join(scratchFolder(), 'none')])(
  'CONTEXT_ROOTS=%j is named as the cause',
  async (CONTEXT_ROOTS) => {
    roots = new Roots(new Settings({ CONTEXT_ROOTS }));
    await expect(roots.refresh()).rejects.toThrow('CONTEXT_ROOTS');
  },
);
