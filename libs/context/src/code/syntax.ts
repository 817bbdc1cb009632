import { createRequire } from 'node:module';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { languageOf } from './languages.js';

const GRAMMARS = new Set('javascript typescript tsx python java cpp go rust php ruby'.split(' '));
const PARSE_MS = 2000;

const require = createRequire(import.meta.url);
const parsers = new Map<string, Promise<TreeSitter.Parser>>();
let runtime: Promise<typeof TreeSitter> | undefined;

function grammarOf(path: string): string {
  const language = path.endsWith('.tsx') ? 'tsx' : languageOf(path);
  return language === 'c' ? 'cpp' : language;
}

export function hasGrammar(path: string): boolean {
  return GRAMMARS.has(grammarOf(path));
}

/** Hands a file's syntax tree to `read`. Undefined with no grammar, or for a text that takes too long to parse. */
export async function readSyntax<Result>(
  path: string,
  text: string,
  read: (root: TreeSitter.Node) => Result,
): Promise<Result | undefined> {
  if (!hasGrammar(path)) return undefined;
  const grammar = grammarOf(path);
  if (!parsers.has(grammar)) parsers.set(grammar, loadParser(grammar));
  const parser = await parsers.get(grammar)!;

  const deadline = performance.now() + PARSE_MS;
  parser.reset();
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  try {
    return tree ? read(tree.rootNode) : undefined;
  } finally {
    // It lives in WebAssembly's memory, which no garbage collector frees.
    tree?.delete();
  }
}

async function loadParser(grammar: string): Promise<TreeSitter.Parser> {
  const { Language, Parser } = await (runtime ??= loadRuntime());
  const file = require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  const language = await Language.load(file);
  return new Parser().setLanguage(language);
}

async function loadRuntime(): Promise<typeof TreeSitter> {
  const treeSitter = require('@vscode/tree-sitter-wasm') as typeof TreeSitter;
  await treeSitter.Parser.init();
  return treeSitter;
}
