import { setTimeout as sleep } from 'node:timers/promises';
import { cycle } from '../../apps/simulators/src/nova/college/chance.js';
import type { Atrium } from '../support/atrium.js';
import { audit } from './audit.js';
import { scratchFiles } from './data-folder.js';
import { gatherEvidence } from './evidence.js';
import { figure, type Finding, median, none, some } from './findings.js';
import type { Options } from './options.js';
import { usageOf } from './processes.js';
import { Site } from './site.js';
import { count, unserved } from './traffic.js';

const USERS = 4;
const SAMPLES = 100;
const MOST_GROWTH = { percentOfMemory: 10, percentOfHeap: 3, handles: 10 };
const env = { NODE_OPTIONS: `--expose-gc --import ${new URL('collect-garbage.js', import.meta.url).href}` };

export type Sample = ReturnType<typeof usageOf> & { heapMb: number; scratchFiles: number };

/** One analysis after another. */
export function endurance(options: Options): Promise<Finding[]> {
  return Site.with(options, { users: USERS, replicas: 1, env }, async (site) => {
    const server = site.servers[0]!;
    const samples: Sample[] = [];
    for (let done = 1; done <= options.row; done++) {
      await cycle(site.members, done).analyse();
      if (done % Math.ceil(options.row / SAMPLES) > 0) continue;
      const heapMb = await collectGarbage(server);
      samples.push({ ...usageOf(server.pid), heapMb, scratchFiles: scratchFiles(site).length });
    }
    return [
      some(
        'Analyses accepted',
        count(site.members, ({ analyses }) => analyses),
        options.row,
      ),
      ...judgeGrowth(samples, options.quick),
      none('Requests refused or cut off', unserved(site.members)),
      ...audit(await gatherEvidence(site)),
    ];
  });
}

/** Garbage would hide a leak, as it piles up by 100 MB and more between two collections. Returns the heap left, in MB. */
async function collectGarbage({ pid, output }: Atrium) {
  const seen = output.stderr.length;
  process.kill(pid, 'SIGUSR2');
  for (;;) {
    const bytes = /^heap (\d+)\n/m.exec(output.stderr.slice(seen))?.[1];
    if (bytes) return Number(bytes) / 2 ** 20;
    await sleep(10, undefined, { ref: false });
  }
}

/** The last quarter against the second, since the first is spent filling caches and growing the heap. */
export function judgeGrowth(samples: Sample[], quick: boolean): Finding[] {
  const quarter = (nth: number, of: keyof Sample) =>
    median(samples.slice(((nth - 1) * samples.length) / 4, (nth * samples.length) / 4).map((one) => one[of]));
  const [early, late] = [quarter(2, 'memoryMb'), quarter(4, 'memoryMb')];
  return [
    figure('Memory in the second quarter, children included', early, 'MB'),
    figure('Memory in the last quarter', late, 'MB'),
    {
      ...figure('Growth of memory', 100 * (late / early - 1), '%'),
      ...(!quick && { atMost: MOST_GROWTH.percentOfMemory }),
    },
    figure("The server's heap in the second quarter", quarter(2, 'heapMb'), 'MB'),
    {
      ...figure('Growth of the heap', 100 * (quarter(4, 'heapMb') / quarter(2, 'heapMb') - 1), '%'),
      ...(!quick && { atMost: MOST_GROWTH.percentOfHeap }),
    },
    figure('Open handles in the second quarter, children included', quarter(2, 'handles')),
    {
      ...figure('Growth of handles', quarter(4, 'handles') - quarter(2, 'handles')),
      atMost: MOST_GROWTH.handles,
    },
    {
      ...figure(
        'Most scratch files between two analyses',
        Math.max(...samples.map((one) => one.scratchFiles)),
      ),
      atMost: 0,
    },
  ];
}
