import { lstat, readdir, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A live process touches its scratch far more often than this, so what is older has no owner. */
export const ABANDONED_AFTER_MS = 3_600_000;
const TOUCH_EVERY_MS = 60_000;

const TEMPORARY_NAME = 'atrium-scratch-';

/** What `mkdtemp` is given, so that a folder which a killed process leaves in the system's temp is swept. */
export const temporaryPrefix = (): string => join(tmpdir(), TEMPORARY_NAME);

/** Lends `path` for as long as `work` takes, and then removes whatever is there. */
export async function withScratch<Result>(
  path: string,
  work: (path: string) => Promise<Result>,
): Promise<Result> {
  const touching = keepInUse(path);
  try {
    return await work(path);
  } finally {
    clearInterval(touching);
    await removeAll(path);
  }
}

/** Keeps every sweep away from `path`, until the timer is cleared or this process ends. */
export function keepInUse(path: string): NodeJS.Timeout {
  const touch = (): void => void utimes(path, new Date(), new Date()).catch(() => undefined);
  return setInterval(touch, TOUCH_EVERY_MS).unref();
}

export function removeAll(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

/** None if there is no such folder. */
export function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return [];
    throw error;
  });
}

/** Removes the chosen entries of a folder that have not been touched for `ageMs`, and returns their number. */
export async function removeUntouched(
  folder: string,
  ageMs: number,
  isChosen: (name: string, ownerUid: number) => boolean | Promise<boolean> = () => true,
): Promise<number> {
  let removed = 0;
  for (const name of await namesIn(folder)) {
    const stats = await lstat(join(folder, name)).catch(() => undefined);
    if (!stats || Date.now() - stats.mtimeMs <= ageMs || !(await isChosen(name, stats.uid))) continue;
    await removeAll(join(folder, name));
    removed++;
  }
  return removed;
}

/** The system's temp is shared, so only this account's folders are ours. */
export function sweepTemporaryFolders(): Promise<number> {
  return removeUntouched(
    tmpdir(),
    ABANDONED_AFTER_MS,
    (name, uid) => name.startsWith(TEMPORARY_NAME) && uid === (process.getuid?.() ?? uid),
  );
}
