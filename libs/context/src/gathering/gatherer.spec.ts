import type { Settings } from '@app/config';
import { type ContextItem, ContextProviderRegistry } from '@app/core';
import { expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { applyDelta, item, providerFixture } from '../../../../test/support/context.js';
import { countJson } from './count-json.js';
import { deltaOf, eitherOf, type Fingerprint, fingerprintOf } from './delta.js';
import { Gatherer } from './gatherer.service.js';
import type { OverlayEntry } from './overlay.js';
import { Pieces } from './pieces.service.js';
import { Providers } from './providers.service.js';
import { Scrubber } from './scrubber.service.js';
import { AT_ONCE, MAX_WAITING, WaitingLine } from './waiting-line.js';

const scrubber = new Scrubber({ secrets: ['sesame'] } as Settings);
const pieces = new Pieces(scrubber);

async function gather(parts: Record<string, ContextItem[]>, maxTokens: number, entries: OverlayEntry[] = []) {
  const registry = new ContextProviderRegistry();
  for (const [type, items] of Object.entries(parts)) registry.register(providerFixture(type, items));
  const order = {
    types: Object.keys(parts),
    scope: { files: [], directories: [], timeRange: {} },
    maxTokens,
    caller: { userId: 1, language: 'en' as const },
    permissions: [],
    overlay: { id: 'overlay', entries },
  };
  const gathered = await new Gatherer(new Providers(registry), pieces, scrubber).gather(order, 0);
  return { ...gathered, context: gathered.context as any };
}

const tokensOf = (value: unknown) => countTokens(JSON.stringify(value));
const file = (name: string | number, words: number) =>
  item(['files', `${name}.js`], { content: 'word '.repeat(words) }, { outline: ['f'] });
const files = (count: number, words: number) => Array.from({ length: count }, (_, n) => file(n, words));

// A secret's mark is longer than "sesame", so taking it out makes a text grow.
const word = fc.constantFrom(
  '预算',
  '龘靐齉',
  '，',
  'total',
  ' ',
  '\n',
  '"',
  '\\',
  '😀',
  '12345',
  'sesame',
  '},"',
  '<|endoftext|>',
);
const text = fc.array(word, { maxLength: 60, size: 'max' }).map((words) => words.join(''));
const name = fc.constantFrom('a.js', 'src/b.js', '报表.py', '__proto__', 'constructor', '0');
const path = fc.oneof(
  fc.tuple(fc.constant('files'), name),
  fc.tuple(fc.constant('lines'), fc.nat(6)),
  fc.tuple(fc.constant('summary')),
);
const forms = fc.array(fc.oneof(text, fc.record({ content: text })), { minLength: 1, maxLength: 3 });
const items = fc.array(
  fc.tuple(path, forms, fc.boolean()).map(([path, forms, named]) => ({ ...item(path, ...forms), named })),
  { maxLength: 8 },
);
const overlay = fc.array(
  fc.record({ keys: path.map((keys) => ['code', ...keys]), forms: fc.oneof(forms, fc.constant([])) }),
  { maxLength: 3 },
);
const request = fc.tuple(
  fc.record({ code: items, talk: items }, { requiredKeys: ['code'] }),
  fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 900 })),
  overlay,
);

test('the budget is never exceeded', async () => {
  await fc.assert(
    fc.asyncProperty(request, async ([parts, maxTokens, entries]) => {
      const { context, metadata } = await gather(parts, maxTokens, entries);
      const tokens = countTokens(JSON.stringify(context), { disallowedSpecial: new Set() });
      expect(tokens).toBeLessThanOrEqual(maxTokens);
      expect(metadata.tokenCount).toBe(tokens);
      expect(JSON.stringify(context)).not.toContain('sesame');
    }),
    { seed: 8, numRuns: 300 },
  );
});

test('a delta rebuilds the context from either one that was sent under the earlier id', async () => {
  await fc.assert(
    fc.asyncProperty(request, request, request, fc.boolean(), async (one, two, three, namesRemoved) => {
      const [first, second, last] = [await gather(...one), await gather(...two), await gather(...three)];
      const rebuilt = (from: unknown, earlier: Fingerprint) =>
        sorted(applyDelta(from, deltaOf(JSON.parse(JSON.stringify(earlier)), last, namesRemoved)));
      const either = eitherOf(first.fingerprint, second.fingerprint);
      expect(rebuilt(first.context, first.fingerprint)).toEqual(sorted(last.context));
      expect(rebuilt(first.context, either)).toEqual(sorted(last.context));
      expect(rebuilt(second.context, either)).toEqual(sorted(last.context));
    }),
    { seed: 8, numRuns: 150 },
  );
});

/** As pairs, since a matcher would take a key such as `constructor` for the object's own workings. */
function sorted(value: any): unknown {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return Array.from(value, sorted);
  return {
    pairs: Object.keys(value)
      .sort()
      .map((key) => [key, sorted(value[key])]),
  };
}

test('JSON counted in stretches has the tokens of the whole', () => {
  const bit = fc.constantFrom('},"', '}', '"', ' ', '\n', '/', "'s", 'a', 'Total', '预算', '\u0301', '12');
  fc.assert(
    fc.property(fc.array(bit, { maxLength: 30, size: 'max' }), (bits) => {
      expect(countJson(bits.join(''))).toBe(countTokens(bits.join('')));
    }),
    { seed: 8, numRuns: 1000 },
  );
});

test('a delta holds only what changed', () => {
  const earlier = { code: { files: { 'src/a': 1, b: 2, c: 3 } }, talk: { lines: ['x'] } };
  const context = { code: { files: { 'src/a': 9, b: 2 } }, talk: { lines: ['x', 'y'] } };
  expect(deltaOf(fingerprintOf(earlier), { context, fingerprint: fingerprintOf(context) })).toEqual({
    added: [{ path: '/talk/lines/1', keys: ['talk', 'lines', 1], value: 'y' }],
    modified: [{ path: '/code/files/src/a', keys: ['code', 'files', 'src/a'], value: 9 }],
    removed: [{ path: '/code/files/c', keys: ['code', 'files', 'c'] }],
  });
});

test('all that fits is given in full', async () => {
  const parts = { code: files(20, 50), talk: files(2, 10) };
  const { context } = await gather(parts, 100_000);
  const { metadata } = await gather(parts, Math.ceil(tokensOf(context) * 1.05));
  expect(metadata).toMatchObject({ omittedCount: 0, shortenedCount: 0 });
});

test('named files come first, then outlines stand for bodies, and the rest is listed', async () => {
  const code = [
    ...files(100, 300),
    { ...file('named', 300), named: true },
    { ...file('huge', 5000), named: true },
  ];
  const { context, metadata } = await gather({ code }, 500);
  const shown = Object.keys(context.code.files);
  expect(shown.slice(0, 3)).toEqual(['named.js', 'huge.js', '0.js']);
  expect(shown.filter((name) => context.code.files[name].content)).toEqual(['named.js']);
  expect(metadata.shortened[0]).toBe('/code/files/huge.js');
  expect(metadata).toMatchObject({ shortenedCount: shown.length - 1, omittedCount: 102 - shown.length });
  expect(metadata.omitted).toHaveLength(50);
});

test('types share the room equally, and one that needs less leaves it to the others', async () => {
  const { context, metadata } = await gather(
    { a: files(500, 40), b: files(500, 40), small: files(1, 10) },
    2000,
  );
  expect(context.small.files['0.js'].content).toBeDefined();
  expect(Math.abs(tokensOf(context.a) - tokensOf(context.b))).toBeLessThan(50);
  expect(metadata.tokenCount).toBeGreaterThan(1800);
});

test('of 10,000 items, few more are rendered than are shown', async () => {
  const render = jest.fn(() => 'word '.repeat(100));
  const code = Array.from({ length: 10_000 }, (_, n) => ({ path: ['files', `${n}`], renderings: [render] }));
  const { context, metadata } = await gather({ code, talk: files(1, 1) }, 4096);
  expect(render.mock.calls.length).toBeLessThan(60);
  expect(metadata.omittedCount).toBe(10_000 - Object.keys(context.code.files).length);
});

test('a full line refuses, and takes requests again once it has moved', async () => {
  const line = new WaitingLine();
  let open = () => {};
  const gate = new Promise<void>((resolve) => (open = resolve));
  const admitted = Array.from({ length: AT_ONCE + MAX_WAITING }, () => line.run(0, () => gate));
  await expect(line.run(9, () => gate)).rejects.toMatchObject({ code: 'CONTEXT_BUSY' });
  open();
  await Promise.all(admitted);
  await expect(line.run(0, () => Promise.resolve('served'))).resolves.toBe('served');
});
