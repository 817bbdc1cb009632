import { posix } from 'node:path';
import { isProgram, languageOf } from './languages.js';

const GENERATED = /(?:[.-]lock(?:\.json|\.yaml|b)?|\.min\.\w+|\.map|\.snap|(?:^|\/)go\.sum)$/;
const ASIDE = /(?:^|\/)(?:\.|(?:tests?|__tests__|fixtures|vendor|examples)\/|test_)|[._](?:spec|test)\.\w+$/;
const ENTRY_POINT = /(?:^|\/)(?:main|index|app|server|cli|lib|__main__)\.\w+$/i;
const README = /^readme(?:\.\w+)?$/i;

export interface Interest {
  named: string[];
  /** What the named files import, as paths with no ending. */
  imported: Set<string>;
  /** From 0 to 1, for the files that match the query. */
  relevance: Map<string, number>;
}

export function isGenerated(path: string): boolean {
  return GENERATED.test(path);
}

/** The most wanted first. Equals keep their order. */
export function ranked(paths: readonly string[], { named, imported, relevance }: Interest): string[] {
  const namedFolders = new Set(named.map((path) => posix.dirname(path)));
  const namedStems = new Set(named.map(stemOf));
  const nearness = (path: string): number => {
    if (named.length === 0) return 0;
    if (imported.has(withoutEnding(path))) return 40;
    return (namedFolders.has(posix.dirname(path)) ? 20 : 0) + (namedStems.has(stemOf(path)) ? 15 : 0);
  };
  return paths
    .map((path) => ({ path, score: standing(path) + nearness(path) + 100 * (relevance.get(path) ?? 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ path }) => path);
}

/** Where a relative import of JavaScript or Python leads. */
export function importTargets(path: string, imports: string[]): string[] {
  return imports.flatMap((name) => {
    const isPython = languageOf(path) === 'python';
    const steps = isPython
      ? name.replaceAll('.', '/').replace(/^\/+/, (dots) => `./${'../'.repeat(dots.length - 1)}`)
      : name.replace(/\.[cm]?[jt]sx?$/, '');
    const target = posix.join(posix.dirname(path), steps);
    return [target, `${target}/index`, `${target}/__init__`, ...(isPython ? [steps] : [])];
  });
}

/** How much a file tells of a project when nothing else is known. */
function standing(path: string): number {
  if (isGenerated(path)) return -1000;
  if (README.test(path)) return 12;
  const kind = isProgram(path) ? (ENTRY_POINT.test(path) ? 11 : 8) : languageOf(path) === 'text' ? -4 : 0;
  return kind - (ASIDE.test(path) ? 8 : 0) - path.split('/').length;
}

function withoutEnding(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

/** What a file and its test have in common. */
function stemOf(path: string): string {
  return posix.basename(path).split('.')[0]!.replace(/^test_|_test$/, '');
}
