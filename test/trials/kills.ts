import { existsSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/fixtures.js';
import { audit, endOf } from './audit.js';
import { halfWrittenFiles, scratchFiles } from './data-folder.js';
import { gatherEvidence } from './evidence.js';
import { figure, type Finding, none, some } from './findings.js';
import type { Options } from './options.js';
import { descendantsOf, isRunning } from './processes.js';
import { Site } from './site.js';
import { acceptedUploads, analysing, count, requesting, uploading, withTraffic } from './traffic.js';

const USERS = 3;
const MODEL_MS = 300;
const HABITS = [analysing, analysing, uploading, requesting];
/** A task that five kills have hit is given up, and says so. */
const GIVEN_UP = 'TASK_CRASHED';

/** `kill -9` at seeded moments, amid analyses, uploads and requisitions. */
export function kills(options: Options): Promise<Finding[]> {
  return Site.with(options, { users: USERS, env: { USER_RUNNING_TASKS: 'off' } }, async (site) => {
    const { members, servers, chance, model } = site;
    model.delayMs = MODEL_MS;
    const orphans: number[] = [];
    await Promise.all(members.flatMap((member) => HABITS.map((habit) => habit(member))));

    const killOne = async () => {
      // Without this wait, a slow machine gets nothing done between two kills.
      await members[0]!.analyse();
      await sleep(chance.between(0, 1500));
      const victim = chance.pick(servers);
      orphans.push(...descendantsOf(victim.pid));
      await victim.restart('SIGKILL');
    };
    // Each kill gets traffic of its own, since the users whom the last one hit may still be waiting for a lease to end.
    const rounds: Promise<void>[] = [];
    while (rounds.length < options.kills) {
      const killed = killOne();
      rounds.push(withTraffic(members, HABITS, () => killed));
      await killed;
    }
    await Promise.all(rounds);

    const evidence = await gatherEvidence(site);
    const drafts = scratchFiles(site);
    await letAnHourPass(site, drafts);
    const tasks = members.flatMap(({ analyses, requisitions }) => [...analyses, ...requisitions]);
    const sent = members.flatMap(({ uploads }) => uploads.map(({ csv }) => csv));
    return [
      figure('Kills', options.kills),
      some(
        'Analyses accepted',
        count(members, ({ analyses }) => analyses),
      ),
      some('Requisitions made', evidence.documentTitles.length),
      some('Uploads accepted meanwhile', count(members, acceptedUploads) - USERS),
      (options.quick ? figure : some)('Model calls that a kill cut off', model.abandonedCalls),
      figure(
        'Requests that got no reply',
        count(members, ({ cutOff }) => cutOff),
      ),
      figure(
        'Tasks given up after five kills',
        tasks.filter((task) => endOf(task)?.code === GIVEN_UP).length,
      ),
      ...audit(evidence, [GIVEN_UP]),
      none('Half-written files among those stored', halfWrittenFiles(site.dataDir, sent)),
      figure('Scratch files that the kills left', drafts.length),
      none('Of those, not swept once they are an hour old', scratchFiles(site)),
      none('Child processes that outlived their server', orphans.filter(isRunning).map(String)),
    ];
  });
}

/** A recent draft may be another replica's, so only old ones are swept: at each start, and hourly. */
async function letAnHourPass({ servers }: Site, drafts: string[]) {
  const earlier = new Date(Date.now() - 61 * 60_000);
  for (const path of drafts) utimesSync(path, earlier, earlier);
  await servers[0]!.restart();
  // What is still there after the wait is a finding, and no reason to break off.
  await until(() => !drafts.some(existsSync)).catch(() => undefined);
}
