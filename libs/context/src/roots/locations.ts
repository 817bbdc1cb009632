import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { outsideRoots } from './failures.js';

/** Where a path leads through all its links. Its end need not exist. */
export function realLocation(path: string): string {
  const missing: string[] = [];
  for (let known = path; known !== dirname(known); known = dirname(known)) {
    try {
      return join(realpathSync.native(known), ...missing);
    } catch {
      missing.unshift(basename(known));
    }
  }
  return path;
}

/** The path from `folder`, with forward slashes. Undefined when it is not inside. */
export function pathWithin(folder: string, location: string): string | undefined {
  const path = relative(folder, location).replaceAll(sep, '/');
  return path === '..' || path.startsWith('../') || isAbsolute(path) ? undefined : path;
}

/** Editors name a file by its `file:` URI. */
export function pathIn(name: string): string {
  if (!name.startsWith('file:/')) return name;
  try {
    return fileURLToPath(name);
  } catch {
    throw outsideRoots(name);
  }
}
