import { posix } from 'node:path';

const PROGRAMMING = {
  javascript: 'js jsx mjs cjs',
  typescript: 'ts tsx mts cts',
  python: 'py pyi',
  java: 'java',
  c: 'c h',
  cpp: 'cc cpp cxx hh hpp hxx',
  go: 'go',
  rust: 'rs',
  php: 'php',
  ruby: 'rb rake gemspec gemfile rakefile',
  csharp: 'cs',
  kotlin: 'kt kts',
  swift: 'swift',
  vue: 'vue',
};
const OTHER = {
  shell: 'sh bash zsh',
  sql: 'sql',
  html: 'html htm',
  css: 'css scss less',
  markdown: 'md mdx',
  json: 'json jsonc',
  yaml: 'yml yaml',
  toml: 'toml',
  xml: 'xml',
  dockerfile: 'dockerfile',
  makefile: 'makefile',
};

const BY_ENDING = new Map(
  Object.entries({ ...PROGRAMMING, ...OTHER }).flatMap(([language, endings]) =>
    endings.split(' ').map((ending) => [ending, language] as const),
  ),
);

export function languageOf(path: string): string {
  const name = posix.basename(path);
  return BY_ENDING.get(name.slice(name.lastIndexOf('.') + 1).toLowerCase()) ?? 'text';
}

export function isProgram(path: string): boolean {
  return languageOf(path) in PROGRAMMING;
}
