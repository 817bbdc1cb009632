import PQueue from 'p-queue';
import makeScratchFolder from '../support/global-setup.js';
import { crowd } from './crowd.js';
import { endurance } from './endurance.js';
import { type Finding, isShown, none } from './findings.js';
import { kills } from './kills.js';
import { openapi } from './openapi/openapi.js';
import { DATABASES, type DatabaseKind, type Options, readArguments } from './options.js';
import { diskFull, modelDown, postgresDown } from './outages.js';
import { pace } from './pace.js';
import { describeFaults, type Outcome, report } from './report.js';
import { Site } from './site.js';

interface Trial {
  run: (options: Options) => Promise<Finding[]>;
  on?: readonly DatabaseKind[];
  /** Its times are what it shows, so in a full run it has the machine to itself. */
  isTimed?: boolean;
}

const TRIALS: Record<string, Trial> = {
  crowd: { run: crowd, isTimed: true },
  pace: { run: pace, isTimed: true },
  kills: { run: kills },
  'postgres-down': { run: postgresDown, on: ['postgres'] },
  'model-down': { run: modelDown },
  'disk-full': { run: diskFull },
  endurance: { run: endurance },
  openapi: { run: openapi },
};

const LABELS = { sqlite: 'SQLite', postgres: 'PostgreSQL' };

const { names, databases, options } = readArguments(Object.keys(TRIALS));
makeScratchFolder();

// PostgreSQL runs apart from this process, and would outlive it.
const giveUp = (cause: unknown) => {
  console.error(cause);
  void Site.stopAll().then(() => process.exit(1));
};
process.once('SIGINT', giveUp).once('SIGTERM', giveUp).once('uncaughtException', giveUp);

async function attempt(name: string, database: DatabaseKind): Promise<Outcome> {
  const began = Date.now();
  const findings = await TRIALS[name]!.run({ ...options, database }).catch((error: Error) => [
    none('Errors that broke the trial off', [error.stack ?? error.message]),
  ]);
  const took = `${name} on ${LABELS[database]}: ${Math.round((Date.now() - began) / 1000)} s`;
  console.error([took, ...describeFaults(findings)].join('\n'));
  return { name, database: LABELS[database], findings };
}

const pairs = new PQueue({ concurrency: 2 });
const attempts: Promise<Outcome>[] = [];
for (const name of names) {
  const { on = DATABASES, isTimed } = TRIALS[name]!;
  const runsAlone = isTimed && !options.quick;
  for (const database of databases.filter((kind) => on.includes(kind))) {
    if (runsAlone) await pairs.onIdle();
    attempts.push(pairs.add(() => attempt(name, database)));
    if (runsAlone) await pairs.onIdle();
  }
}
const outcomes = await Promise.all(attempts);
console.log(report(outcomes, options.seed));
// The users of a trial that broke off may still be trying.
process.exit(outcomes.length > 0 && outcomes.every(({ findings }) => findings.every(isShown)) ? 0 : 1);
