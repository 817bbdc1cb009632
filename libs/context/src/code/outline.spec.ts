import { expect, test } from '@jest/globals';
import { type Outline, outlineOf } from './outline.js';

const flat = (symbols: Outline['symbols']): string[] =>
  symbols.flatMap(({ kind, name, members = [] }) => [`${kind} ${name}`, ...flat(members)]);

test('TypeScript gives signatures and lines, and no bodies', async () => {
  const text = `import { a } from './a.js';
export * from 'b';
// 购物车 🛒
@Injectable()
export class Cart<T> extends Base {
  private items = [];
  async add(
    item: T,
  ): Promise<void> {
    hidden();
  }
}
export const total = (cart: Cart): number => hidden();
export const LIMIT: number = 5;`;
  expect(await outlineOf('cart.ts', text)).toEqual({
    imports: ['./a.js', 'b'],
    symbols: [
      {
        kind: 'class',
        name: 'Cart',
        signature: 'class Cart<T> extends Base',
        lines: [5, 12],
        members: [
          { kind: 'method', name: 'add', signature: 'async add( item: T, ): Promise<void>', lines: [7, 11] },
        ],
      },
      { kind: 'function', name: 'total', signature: 'total = (cart: Cart): number', lines: [13, 13] },
      { kind: 'variable', name: 'LIMIT', signature: 'LIMIT: number', lines: [14, 14] },
    ],
  });
});

test("Python's signature stops before the body", async () => {
  const outline = await outlineOf(
    'a.py',
    '@cache\nasync def f(x: int = 1) -> str:\n    # why\n    return x\n',
  );
  expect(outline?.symbols).toEqual([
    { kind: 'function', name: 'f', signature: 'async def f(x: int = 1) -> str', lines: [2, 4] },
  ]);
});

test.each([
  [
    'a.js',
    "const fs = require('fs');\nexports.f = function () {};\nfunction* g() {}\nconst s = 'function no() {}';",
    ['fs'],
    ['function exports.f', 'function g'],
  ],
  [
    'a.tsx',
    'export default function Page() { return <p>a</p>; }\ninterface P { f(): void }\ntype T = 1;',
    [],
    ['function Page', 'interface P', 'method f', 'type T'],
  ],
  ['broken.ts', 'function whole() {}\nfunction half( {', [], ['function whole']],
  [
    'a.py',
    'import os, a.b as c\nfrom .d import e\nclass A(B):\n  @property\n  def f(self): pass',
    ['os', 'a.b', '.d'],
    ['class A', 'method f'],
  ],
  [
    'A.java',
    'import java.util.List;\nclass A { A() {} int f() { return 1; } }',
    ['java.util.List'],
    ['class A', 'method A', 'method f'],
  ],
  ['a.c', '#include <stdio.h>\nchar *f(int a) { return 0; }', ['stdio.h'], ['function f']],
  ['a.cpp', 'namespace n { class A { int f() { return 1; } }; }', [], ['module n', 'class A', 'method f']],
  [
    'a.go',
    'package a\nimport ("fmt")\ntype T struct{}\nfunc (t T) M() {}\nfunc F() {}\n',
    ['fmt'],
    ['type T', 'method M', 'function F'],
  ],
  [
    'a.rs',
    'use std::io;\nstruct S;\nimpl S { fn f(&self) {} }',
    ['std::io'],
    ['type S', 'class S', 'method f'],
  ],
  ['a.php', '<?php\nuse App\\B;\nclass A { function f() {} }', ['App\\B'], ['class A', 'method f']],
  [
    'a.rb',
    "require 'json'\nmodule M\n  class A\n    def f(x)\n      x\n    end\n  end\nend",
    ['json'],
    ['module M', 'class A', 'method f'],
  ],
])('%s', async (path, text, imports, symbols) => {
  const outline = (await outlineOf(path, text))!;
  expect([outline.imports, flat(outline.symbols)]).toEqual([imports, symbols]);
});

test('a file with no grammar has no outline', async () => {
  expect(await outlineOf('notes.md', '# Notes')).toBeUndefined();
});
