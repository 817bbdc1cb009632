import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { scratchFolder } from '../support/storage.js';
import type { Finding } from './findings.js';
import type { Options } from './options.js';
import { rideOut } from './outage.js';
import { Site } from './site.js';

export const USERS = 3;
const DISK_BYTES = 64 * 2 ** 20;

export const outageMs = ({ quick }: Options) => (quick ? 1000 : 5000);

export function postgresDown(options: Options): Promise<Finding[]> {
  return Site.with(options, { users: USERS }, (site) => {
    const outage = {
      begin: () => site.postgres!.halt('immediate'),
      end: () => site.postgres!.resume(),
      codes: ['DATABASE_UNAVAILABLE'],
      words: /database/i,
      failsTasks: false,
    };
    return rideOut(site, outage, outageMs(options));
  });
}

export function modelDown(options: Options): Promise<Finding[]> {
  return Site.with(options, { users: USERS }, (site) => {
    const outage = {
      begin: () => (site.model.down = true),
      end: () => (site.model.down = false),
      codes: ['MODEL_UNREACHABLE'],
      words: /model/i,
      failsTasks: true,
    };
    return rideOut(site, outage, outageMs(options));
  });
}

/** Runs in namespaces of its own, where the data folder is a small tmpfs. */
export async function diskFull(options: Options): Promise<Finding[]> {
  const disk = scratchFolder();
  const script = fileURLToPath(new URL('disk-full.js', import.meta.url));
  const { stdout } = await promisify(execFile)('bwrap', [
    ...['--dev-bind', '/', '/', '--size', String(DISK_BYTES), '--tmpfs', disk],
    ...['--unshare-pid', '--proc', '/proc', '--die-with-parent'],
    ...[process.execPath, script, disk, JSON.stringify(options)],
  ]);
  return JSON.parse(stdout);
}
