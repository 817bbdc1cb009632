import { rmSync, statfsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Options } from './options.js';
import { rideOut } from './outage.js';
import { outageMs, USERS } from './outages.js';
import { Site } from './site.js';

const disk = process.argv[2]!;
const options: Options = JSON.parse(process.argv[3]!);
const ballast = join(disk, 'ballast');

async function fill() {
  const { blocks, bsize } = statfsSync(disk);
  await writeFile(ballast, Buffer.alloc(blocks * bsize), { flag: 'a' }).catch((error) => {
    if (error.code !== 'ENOSPC') throw error;
  });
}

const outage = {
  // Twice, since an upload that fails gives back the room that it had.
  begin: () => fill().then(fill),
  end: () => rmSync(ballast),
  codes: ['DISK_FULL'],
  words: /disk is full/i,
  failsTasks: true,
};
const plan = { users: USERS, env: { DATA_DIR: join(disk, 'data') } };
console.log(
  JSON.stringify(await Site.with(options, plan, (site) => rideOut(site, outage, outageMs(options)))),
);
