import { existsSync } from 'node:fs';
import { Settings } from '@app/config';
import { type Diagnosis, Doctor } from '@app/ops';
import { temporaryFolder } from '../temporary-folder.js';
import { type OutputOptions, print } from '../terminal.js';
import { withApp } from '../with-app.js';

export async function doctor(options: OutputOptions): Promise<void> {
  const given = Settings.load();
  // Before the first start, or from the wrong folder, it must not leave an empty installation behind.
  const settings = existsSync(given.dataDir) ? given : Settings.load({ DATA_DIR: temporaryFolder() });
  const diagnosis = await withApp(settings, (app) => app.get(Doctor).examine());
  print(diagnosis, options, describe);

  const failure = diagnosis.checks
    .flatMap(({ findings }) => findings)
    .find(({ status }) => status === 'failed');
  if (failure) throw new Error(failure.text);
}

function describe({ checks }: Diagnosis): string {
  return checks
    .flatMap(({ name, findings }) => [
      name,
      ...findings.map(({ status, text }) => `  ${status.padEnd(8)}${text}`),
    ])
    .join('\n');
}
