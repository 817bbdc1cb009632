import { availableParallelism } from 'node:os';
import { audit } from './audit.js';
import { gatherEvidence } from './evidence.js';
import { figure, type Finding, median, none, some } from './findings.js';
import type { Options } from './options.js';
import { descendantsOf, isRunning, peakDuring } from './processes.js';
import { Site } from './site.js';
import { acceptedUploads, count, unserved, uploading, withTraffic } from './traffic.js';

/** A server's pool for the queries of tasks, and its two readers of files. */
const POOLED = Math.min(8, Math.max(2, availableParallelism())) + 2;
/** A reader that has been killed may still be listed when the next one starts. */
const MOST_CHILDREN = POOLED + 2;
/** More than there are readers, so that the bound is put to the test. */
const UPLOADERS = 10;

/** Many analyses at once with a model that answers at once, while files are being uploaded. */
export function crowd(options: Options): Promise<Finding[]> {
  return Site.with(options, { users: options.users }, async (site) => {
    const { members, servers } = site;
    const children = () => Math.max(...servers.map(({ pid }) => descendantsOf(pid).filter(isRunning).length));
    const { result, peak } = await peakDuring(children, () =>
      withTraffic(members.slice(0, UPLOADERS), [uploading], () =>
        site.atOnce(options.analyses, (member) => member.analyse()),
      ),
    );
    const seconds = result.flatMap((analysis) => analysis?.seconds ?? []);

    return [
      figure('Users', members.length),
      some('Analyses accepted', seconds.length, options.analyses),
      some('Uploads meanwhile', count(members, acceptedUploads) - members.length),
      figure('Median time of an analysis', median(seconds), 's'),
      figure('Longest time', Math.max(...seconds), 's'),
      { ...some('Most child processes of one server', peak), atMost: MOST_CHILDREN },
      none('Requests refused or cut off', unserved(members)),
      ...audit(await gatherEvidence(site)),
    ];
  });
}
