import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const HERE = fileURLToPath(new URL('.', import.meta.url));

export const RELEASES = readdirSync(HERE).filter((name) => /^\d+\.\d+\.\d+/.test(name));

export const keptPath = (release: string, name = '') => join(HERE, release, name);

export const readKept = (release: string, name: string) =>
  JSON.parse(readFileSync(keptPath(release, `${name}.json`), 'utf8'));

/** The setting that starts a server's clock at `time`, so that no kept form expires and no kept row is purged. */
export const clockAt = (time: string) => ({
  NODE_OPTIONS: `--import=${new URL(`clock.js?at=${Date.parse(time)}`, import.meta.url).href}`,
});
