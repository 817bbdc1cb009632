import { mkdtempSync, rmSync } from 'node:fs';
import { constants } from 'node:os';
import { keepInUse, sweepTemporaryFolders, temporaryPrefix } from '@app/core';

/** A folder for a copy of the user's data, removed when the command ends, by Ctrl-C too. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(temporaryPrefix());
  keepInUse(folder);
  // Where no server runs, nothing else clears what a killed command left.
  void sweepTemporaryFolders().catch(() => undefined);
  removeAtExit(folder);
  return folder;
}

export function removeAtExit(path: string): void {
  process.on('exit', () => rmSync(path, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
