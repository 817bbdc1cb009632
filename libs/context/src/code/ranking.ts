import { posix } from 'node:path';
import { isProgram, languageOf } from './languages.js';

const GENERATED = /(?:[.-]lock(?:\.json|\.yaml|b)?|\.min\.\w+|\.map|\.snap|(?:^|\/)go\.sum)$/;
const ASIDE =
  /(?:^|\/)(?:\.|(?:tests?|__tests__|fixtures|vendor|examples)\/|test_)|[._](?:spec|test|config)\.\w+$/;
const ENTRY_POINT = /(?:(?:^|\/)(?:main|app|server|cli|lib|__main__)|^(?:src\/)?index)\.\w+$/i;
const README = /^readme(?:\.\w+)?$/i;

const GENERATED_STANDING = -1000;

export interface Candidate {
  path: string;
  folder: string;
  stem: string;
  /** The path with no ending. */
  module: string;
  standing: number;
}

interface Interest {
  named: string[];
  /** What the named files import, as paths with no ending. */
  imported: Set<string>;
  /** From 0 to 1, for the files that match the query. */
  relevance: Map<string, number>;
}

export function isGenerated(path: string): boolean {
  return GENERATED.test(path);
}

/** The files in the order that holds when nothing is known of what is wanted. */
export function candidatesOf(paths: string[]): Candidate[] {
  return paths
    .map((path) => ({
      path,
      folder: folderOf(path),
      stem: stemOf(path),
      module: path.replace(/\.\w+$/, ''),
      standing: standing(path),
    }))
    .sort((a, b) => b.standing - a.standing);
}

/** Brings forward what matches the query or is near a named file, and leaves out the named ones. */
export function byInterest<File extends Candidate>(
  files: File[],
  { named, imported, relevance }: Interest,
): File[] {
  const [paths, folders, stems] = [new Set(named), new Set(named.map(folderOf)), new Set(named.map(stemOf))];
  const forward: { file: File; score: number }[] = [];
  const rest: File[] = [];
  for (const file of files) {
    if (paths.has(file.path)) continue;
    const nearness = imported.has(file.module)
      ? 40
      : (folders.has(file.folder) ? 20 : 0) + (stems.has(file.stem) ? 15 : 0);
    const interest = nearness + 100 * (relevance.get(file.path) ?? 0);
    if (interest > 0 && file.standing > GENERATED_STANDING)
      forward.push({ file, score: interest + file.standing });
    else rest.push(file);
  }
  return forward
    .sort((a, b) => b.score - a.score)
    .map(({ file }) => file)
    .concat(rest);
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
  if (isGenerated(path)) return GENERATED_STANDING;
  if (README.test(path)) return 12;
  const kind = isProgram(path) ? (ENTRY_POINT.test(path) ? 11 : 8) : languageOf(path) === 'text' ? -4 : 0;
  return kind - (ASIDE.test(path) ? 8 : 0) - path.split('/').length;
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** What a file and its test have in common. */
function stemOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/^test_|(?:_test)?\..*/gs, '');
}
