import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

function entriesOf(folder: string) {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries.map((entry) => ({ path: join(entry.parentPath, entry.name), isFile: entry.isFile() }));
}

/** All that lies where Atrium keeps what it has not finished. */
export function scratchFiles({ dataDir, temporaryFolder }: { dataDir: string; temporaryFolder: string }) {
  return [join(dataDir, 'incoming'), temporaryFolder].flatMap(entriesOf).map(({ path }) => path);
}

/** Those of the users' stored files that are cut short, or are not what was sent. */
export function halfWrittenFiles(dataDir: string, sent: string[]) {
  const originals = new Set(sent);
  const isWhole = (path: string) => {
    const content = readFileSync(path, 'utf8');
    if (basename(path) === 'original') return originals.has(content);
    return path.endsWith('.parquet') ? /^PAR1.+PAR1$/s.test(content) : isJson(content);
  };
  const files = entriesOf(join(dataDir, 'users')).filter(({ isFile }) => isFile);
  return files.map(({ path }) => path).filter((path) => !isWhole(path));
}

function isJson(text: string) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
