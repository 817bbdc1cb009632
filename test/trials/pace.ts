import { audit } from './audit.js';
import { gatherEvidence } from './evidence.js';
import { figure, type Finding, median, none, some } from './findings.js';
import type { Options } from './options.js';
import { peakDuring } from './processes.js';
import { Site } from './site.js';
import { acceptedUploads, count, unserved, uploading, withTraffic } from './traffic.js';

const MOST_SLOWDOWN = 1.5;
const ROUNDS = 3;

/** How much longer an analysis takes among many than alone, with a slow model and one upload after another. */
export function pace(options: Options): Promise<Finding[]> {
  const { users, analyses, quick } = options;
  const uncapped = String(Math.max(users, analyses));
  const env = { LLM_INTERNAL_CONCURRENCY: uncapped, TASK_CONCURRENCY: uncapped };

  return Site.with(options, { users, env }, async (site) => {
    const { members, model } = site;
    const timed = async (size: number, rounds: number) => {
      const seconds: number[] = [];
      for (let round = 0; round < rounds; round++) {
        const ended = await site.atOnce(size, (member) => member.analyse());
        seconds.push(...ended.flatMap((analysis) => analysis?.seconds ?? []));
      }
      return median(seconds);
    };
    const amidUploads = (size: number, rounds: number) =>
      peakDuring(
        () => model.callsUnderWay,
        () => withTraffic(members.slice(0, 1), [uploading], () => timed(size, rounds)),
      );

    // The first round starts the SQL processes and loads the tokenizer.
    await timed(users, 1);
    const cpuBefore = site.cpuSeconds;
    await timed(users, 1);
    const cpuEach = (site.cpuSeconds - cpuBefore) / users;

    model.delayMs = options['model-ms'];
    const alone = await timed(1, ROUNDS);
    const few = await amidUploads(users, ROUNDS);
    const many = await amidUploads(analyses, 1);

    return [
      figure('Median time alone', alone, 's'),
      figure(`Median time at ${users} at once`, few.result, 's'),
      {
        ...figure(`Slowdown at ${users}`, few.result / alone, 'x'),
        ...(!quick && { atMost: MOST_SLOWDOWN }),
      },
      figure(`Median time at ${analyses} at once`, many.result, 's'),
      figure(`Slowdown at ${analyses}`, many.result / alone, 'x'),
      figure('Most model calls at once', many.peak),
      figure('CPU time of an analysis, children included', cpuEach * 1000, 'ms'),
      some('Uploads meanwhile', count(members, acceptedUploads) - members.length),
      none('Requests refused or cut off', unserved(members)),
      ...audit(await gatherEvidence(site)),
    ];
  });
}
