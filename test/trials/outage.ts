import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/fixtures.js';
import { audit, endOf } from './audit.js';
import { halfWrittenFiles } from './data-folder.js';
import { gatherEvidence } from './evidence.js';
import { figure, type Finding, none, some } from './findings.js';
import type { Member } from './member.js';
import { isRunning } from './processes.js';
import type { Site } from './site.js';
import { analysing, requesting, uploading, withTraffic } from './traffic.js';

const MODEL_MS = 200;
const MOST_RECOVERY_MS = 60_000;
const HABITS = [analysing, uploading, requesting];

export interface Outage {
  begin(): unknown;
  end(): unknown;
  /** Every error that a user gets has to have one of these codes, and these words. */
  codes: string[];
  words: RegExp;
  /** Whether a task may end with such an error, or has to wait for the outage to pass. */
  failsTasks: boolean;
}

/** Takes something away from a busy site until every user has been told, gives it back, and checks what is left. */
export async function rideOut(site: Site, outage: Outage, leastMs: number): Promise<Finding[]> {
  const { members, servers, model } = site;
  model.delayMs = MODEL_MS;

  const recoveryMs = await withTraffic(members, HABITS, async () => {
    await until(() => members.every((member) => member.analyses.length > 0) && model.callsUnderWay > 0);
    await outage.begin();
    try {
      await Promise.all([
        sleep(leastMs),
        until(() => members.every((member) => errorsOf(member).length > 0)),
      ]);
    } finally {
      await outage.end();
    }
    const ended = Date.now();
    const isAnswered = async () =>
      endOf((await members[0]!.analyse()) ?? { id: '', events: [] })?.type === 'done';
    while (!(await isAnswered()) && Date.now() - ended < MOST_RECOVERY_MS) await sleep(200);
    return Date.now() - ended;
  });

  const errors = members.flatMap(errorsOf);
  const unclear = errors.filter(
    ({ code, message }) => !outage.codes.includes(code) || !outage.words.test(message),
  );
  await Promise.all(members.flatMap((member) => HABITS.map((habit) => habit(member))));
  const sent = members.flatMap(({ uploads }) => uploads.map(({ csv }) => csv));
  return [
    some('Errors shown to users', errors.length),
    none(
      'Errors that do not name the cause',
      unclear.map(({ code, message }) => `${code}: ${message}`),
    ),
    none(
      'Requests that got no reply',
      members.flatMap(({ cutOff }) => cutOff),
    ),
    figure('Time from the end of the outage to a new answer', recoveryMs / 1000, 's'),
    {
      measure: 'Errors after the recovery',
      value: members.flatMap(errorsOf).length - errors.length,
      atMost: 0,
    },
    none(
      'Servers that ended',
      servers.filter(({ pid }) => !isRunning(pid)).map(({ output }) => output.stderr),
    ),
    ...audit(await gatherEvidence(site), outage.failsTasks ? outage.codes : []),
    none('Half-written files among those stored', halfWrittenFiles(site.dataDir, sent)),
  ];
}

function errorsOf({ refusals, analyses, requisitions }: Member) {
  const failures = [...analyses, ...requisitions].map(endOf).filter((end) => end?.type === 'error');
  // A confirmation that is sent again may find that the first one has arrived.
  const refused = refusals.filter(({ code }) => code !== 'FORM_CLOSED');
  return [
    ...refused,
    ...failures.map((end) => ({ code: end!.code as string, message: end!.text as string })),
  ];
}
