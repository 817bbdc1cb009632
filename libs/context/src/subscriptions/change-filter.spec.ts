import { expect, test } from '@jest/globals';
import { changeFilter } from './change-filter.js';

const PATHS = ['a.js', 'src/.b.js', 'src/(shop)/c+.ts', 'src/d.spec.ts', '/other/root/e.js'];

test.each([
  [[], PATHS],
  [['*.js'], ['a.js', 'src/.b.js', '/other/root/e.js']],
  [['./src/*.{js,ts}'], ['src/.b.js', 'src/d.spec.ts']],
  [
    ['src/', '!*.spec.ts'],
    ['src/.b.js', 'src/(shop)/c+.ts'],
  ],
  [['!src/**'], ['a.js', '/other/root/e.js']],
  [['src/(shop)/c+.*'], ['src/(shop)/c+.ts']],
  [['/other/**'], ['/other/root/e.js']],
  [['[', '{a', '[z-a]'], []],
])('the patterns %j', async (filePatterns, passing) => {
  const passes = await changeFilter({ filePatterns });
  expect(PATHS.filter((path) => passes({ event: 'file-changed', path }))).toEqual(passing);
});
