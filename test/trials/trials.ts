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

interface Trial {
  run: (options: Options) => Promise<Finding[]>;
  on?: readonly DatabaseKind[];
}

const TRIALS: Record<string, Trial> = {
  crowd: { run: crowd },
  pace: { run: pace },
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

const outcomes: Outcome[] = [];
for (const name of names) {
  const { run, on = DATABASES } = TRIALS[name]!;
  for (const database of databases.filter((kind) => on.includes(kind))) {
    const began = Date.now();
    const findings = await run({ ...options, database }).catch((error: Error) => [
      none('Errors that broke the trial off', [error.stack ?? error.message]),
    ]);
    outcomes.push({ name, database: LABELS[database], findings });
    const took = `${name} on ${LABELS[database]}: ${Math.round((Date.now() - began) / 1000)} s`;
    console.error([took, ...describeFaults(findings)].join('\n'));
  }
}
console.log(report(outcomes, options.seed));
process.exitCode = outcomes.length > 0 && outcomes.every(({ findings }) => findings.every(isShown)) ? 0 : 1;
