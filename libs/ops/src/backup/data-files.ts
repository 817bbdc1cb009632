import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type Row, SQLITE_NAME } from '@app/database';

/** Where drafts are made. The server clears what is abandoned there. */
export const DRAFTS = 'incoming';

/** Whatever is not named here is kept, so that a new kind of file cannot be forgotten. */
export function isKept(path: string): boolean {
  const [top = ''] = path.split('/');
  return (
    top !== DRAFTS && top !== 'lost+found' && !top.startsWith(SQLITE_NAME) && !top.startsWith('self-test-')
  );
}

/** Where the uploads of these rows of the table `files` are, but for the deleted ones. */
export function originalsOf(files: Row[]): string[] {
  return files
    .filter((file) => file.deleted_at === null)
    .map((file) => `users/${file.owner_id}/${file.folder}/original`);
}

/** A running server may remove a file at any moment. */
export function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/** The files that a backup holds, by their paths within the folder. Links are followed. */
export async function* dataFiles(dataDir: string, within = ''): AsyncGenerator<string> {
  const names = (await readdir(join(dataDir, within)).catch(unlessGone)) ?? [];
  for (const path of names
    .map((name) => within + name)
    .filter(isKept)
    .sort()) {
    const found = await stat(join(dataDir, path)).catch(unlessGone);
    if (found?.isDirectory()) yield* dataFiles(dataDir, `${path}/`);
    else if (found?.isFile()) yield path;
  }
}
