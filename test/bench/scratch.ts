import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inProject } from '../support/project.js';

/** What every reader has to find in a file. */
export interface Facts {
  rows: number;
  cents: number;
}

export interface Orders {
  form: 'excel.xlsx' | 'inline.xlsx' | 'plain.csv' | 'formatted.csv';
  rows: number;
}

/** A folder for what is made from `source`, which a change to that file leaves behind. */
function folderFor(name: string, source: string) {
  const hash = createHash('sha256').update(readFileSync(source)).digest('hex');
  const folder = inProject(`.cache/bench/${name}-${hash.slice(0, 8)}`);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Returns the path of a Python that has the peers. */
export function installPeers() {
  const requirements = inProject('test/bench/requirements.txt');
  const folder = folderFor('peers', requirements);
  const [python, stamp] = [join(folder, 'bin/python'), join(folder, 'installed')];
  if (!existsSync(stamp)) {
    console.error('Installing the peers from PyPI');
    execFileSync('python3', ['-m', 'venv', folder]);
    execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--requirement', requirements]);
    writeFileSync(stamp, '');
  }
  return python;
}

export function generate({ form, rows }: Orders): { path: string; facts: Facts } {
  const generator = inProject('test/bench/generate.py');
  const path = join(folderFor('files', generator), `${rows}-${form}`);
  if (!existsSync(`${path}.json`)) {
    console.error(`Writing ${rows}-${form}`);
    writeFileSync(`${path}.json`, execFileSync('python3', [generator, form, String(rows), path]));
  }
  return { path, facts: JSON.parse(readFileSync(`${path}.json`, 'utf8')) };
}
