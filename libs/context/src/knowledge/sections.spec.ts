import { expect, test } from '@jest/globals';
import { isDocument, sectionsOf } from './sections.js';

test('Markdown is cut at headings, and not inside code', () => {
  const text = 'Title\n=====\nIntro\n### Deep ##\n````sh\n# comment\n```\n````\n## C#\nText\n\n---\nMore';
  expect(sectionsOf('a.md', text.replaceAll('\n', '\r\n'))).toEqual([
    { headings: ['Title'], content: 'Intro' },
    { headings: ['Title', 'Deep'], content: '````sh\n# comment\n```\n````' },
    { headings: ['Title', 'C#'], content: 'Text\n\n---\nMore' },
  ]);
});

test.each(['Some words. ', '一句话。', '😀', 'A line\n\n'])(
  'a long text of %j is cut with nothing lost',
  (unit) => {
    const text = `x${unit.repeat(2500)}`;
    const pieces = sectionsOf('a.txt', text).map(({ content }) => content);
    expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThanOrEqual(2000);
    expect(pieces.every((piece) => piece.endsWith(unit.trim()))).toBe(true);
    expect(pieces.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  },
);

test('a list of packages is no document', () => {
  const paths = ['README', 'docs/a.MD', 'notes.txt', 'requirements-dev.txt', 'CMakeLists.txt', 'a.ts'];
  expect(paths.filter(isDocument)).toEqual(paths.slice(0, 3));
});
