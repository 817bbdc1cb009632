import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { Settings } from '@app/config';
import { backUp, type BackupSummary, restore } from '@app/ops';
import { removeAtExit } from '../temporary-folder.js';
import { type OutputOptions, print, printable } from '../terminal.js';

const STANDARD_STREAM = '-';

export async function backup(path: string, options: OutputOptions): Promise<void> {
  const settings = Settings.load();
  const describe = ({ rows, files }: BackupSummary): string => `Backed up ${rows} rows and ${files} files.`;
  if (path !== STANDARD_STREAM) return print(warn(await backUpToFile(settings, path)), options, describe);

  refuseTerminal(process.stdout, 'Redirect standard output to a file');
  console.error(describe(warn(await backUp(settings, process.stdout))));
}

export async function restoreFrom(path: string, options: OutputOptions): Promise<void> {
  const summary = warn(await restore(Settings.load(), await openArchive(path)));
  print(
    summary,
    options,
    ({ rows, files, created_at }) => `Restored ${rows} rows and ${files} files, as of ${created_at}.`,
  );
}

/** The archive gets its name only once it is whole and on the disk, so an earlier one stands until then. */
async function backUpToFile(settings: Settings, path: string): Promise<BackupSummary> {
  const folder = dirname(resolve(path));
  if (!existsSync(folder)) throw new Error(`The folder ${folder} does not exist.`);
  if (existsSync(path) && !statSync(path).isFile()) {
    throw new Error(`${path} is not a file. Give a file's name, or - for standard output.`);
  }
  const { dataDir } = settings;
  if (existsSync(dataDir) && (realpathSync(folder) + sep).startsWith(realpathSync(dataDir) + sep)) {
    throw new Error(`${path} is inside DATA_DIR, where it would be lost with the data. Write it elsewhere.`);
  }

  const draft = `${path}.${randomUUID().slice(0, 8)}.partial`;
  removeAtExit(draft);
  const file = await open(draft, 'wx', 0o600);
  const summary = await backUp(settings, file.createWriteStream({ flush: true }));
  await rename(draft, path);
  return summary;
}

async function openArchive(path: string): Promise<Readable> {
  if (path === STANDARD_STREAM) {
    refuseTerminal(process.stdin, 'Redirect standard input from a file');
    return process.stdin;
  }
  if (!existsSync(path) || statSync(path).isDirectory()) throw new Error(`There is no file ${path}.`);
  return (await open(path)).createReadStream();
}

function refuseTerminal({ isTTY }: { isTTY: boolean }, advice: string): void {
  if (isTTY) throw new Error(`A terminal would garble the archive. ${advice}, and give docker compose -T.`);
}

function warn(summary: BackupSummary): BackupSummary {
  for (const warning of summary.warnings) console.error(`atrium: ${printable(warning)}`);
  return summary;
}
