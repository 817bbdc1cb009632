import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Findings } from './settings-findings.js';

const LOW_ON_SPACE_MB = 1024;

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** Why Atrium could not write its data folder, or make it, with the remedy. */
export function dataFolderFault(dataDir: string): string | undefined {
  const path = nearestExisting(dataDir);
  if (!statSync(path).isDirectory()) return `DATA_DIR: ${path} is a file. Name a folder.`;
  try {
    accessSync(path, constants.W_OK | constants.X_OK);
    return undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return `DATA_DIR: ${path} cannot be written (${code}). Give it to the user who runs Atrium, or name another folder.`;
  }
}

export function examineDataFolder(dataDir: string): Findings {
  const fault = dataFolderFault(dataDir);
  if (fault) return [{ status: 'failed', text: fault }];
  if (!existsSync(dataDir)) {
    const text = `${dataDir} will be made at the first start. If Atrium has run before, run this where it runs, or set DATA_DIR.`;
    return [{ status: 'skipped', text }];
  }
  const { bavail, bsize } = statfsSync(dataDir);
  const freeMb = Math.floor((bavail * bsize) / 2 ** 20);
  const free = `${freeMb.toLocaleString('en')} MB free`;
  return [
    freeMb < LOW_ON_SPACE_MB
      ? {
          status: 'warning',
          text: `${dataDir} has only ${free}. Make room, or lower PURGE_AFTER_DAYS and LOG_RETENTION_DAYS.`,
        }
      : { status: 'ok', text: `${dataDir} can be written, and has ${free}.` },
  ];
}
