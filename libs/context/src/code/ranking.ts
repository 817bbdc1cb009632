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

/** The order of files when nothing is known of what is wanted. */
export function byStanding(paths: string[]): string[] {
  return highestFirst(paths, standing);
}

/** Brings forward what matches the query or is near a named file. The rest keep their order. */
export function byInterest(paths: string[], { named, imported, relevance }: Interest): string[] {
  const namedFolders = new Set(named.map(folderOf));
  const namedStems = new Set(named.map(stemOf));
  const nearness = (path: string): number => {
    if (imported.has(path.slice(0, path.lastIndexOf('.')))) return 40;
    return (namedFolders.has(folderOf(path)) ? 20 : 0) + (namedStems.has(stemOf(path)) ? 15 : 0);
  };
  return highestFirst(paths, (path) => {
    const interest = nearness(path) + 100 * (relevance.get(path) ?? 0);
    return interest > 0 ? Math.max(0, interest + standing(path)) : 0;
  });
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

function highestFirst(paths: string[], scoreOf: (path: string) => number): string[] {
  return paths
    .map((path) => ({ path, score: scoreOf(path) }))
    .sort((a, b) => b.score - a.score)
    .map(({ path }) => path);
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** What a file and its test have in common. */
function stemOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/^test_|(?:_test)?\..*/gs, '');
}
