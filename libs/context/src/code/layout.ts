import { isAbsolute } from 'node:path';
import type { ContextItem } from '@app/core';
import type { Roots } from '../roots/roots.service.js';
import { fileItem } from './file-item.js';
import { isManifest } from './manifests.js';
import { type Candidate, candidatesOf, folderOf } from './ranking.js';
import { structuresOf } from './structure.js';

/** How many names each rendering of the structure may hold. */
const STRUCTURE_NAMES = [200, 60, 20, 0];

/** What follows from the paths under some folders alone, and so outlasts an edit. */
export interface Layout {
  files: (Candidate & { item: ContextItem })[];
  /** Also those of the folders above, which say what the code here can use. */
  manifests: string[];
  structure: ContextItem;
}

export function layoutOf(folders: string[], all: readonly string[], roots: Roots): Layout {
  const paths = roots.pathsUnder(folders, all);
  const isAbove = (path: string): boolean =>
    folders.some((folder) => isAbsolute(folder) === isAbsolute(path) && folder.startsWith(folderOf(path)));
  return {
    files: candidatesOf(paths).map((file) =>
      Object.assign(file, { item: fileItem(file.path, () => roots.read(file.path)) }),
    ),
    manifests: [...new Set([...all.filter(isAbove), ...paths].filter(isManifest))],
    structure: {
      path: ['structure'],
      renderings: structuresOf(paths, STRUCTURE_NAMES).map((structure) => () => structure),
    },
  };
}
