import { Doctor, examineInstallation } from '@app/ops';
import type { CheckResult } from '@app/ops/ops.contract.js';
import { temporaryFolder } from '../temporary-folder.js';
import { type OutputOptions, print } from '../terminal.js';
import { withApp } from '../with-app.js';

export async function doctor(options: OutputOptions): Promise<void> {
  const { checks: basics, standIn } = await examineInstallation(temporaryFolder());
  const checks = [...basics, ...(await withApp(standIn, (app) => app.get(Doctor).examine()))];
  const failure = checks.flatMap(({ findings }) => findings).find(({ status }) => status === 'failed');
  print({ ok: !failure, checks }, options, describe);
  if (failure) throw new Error(failure.text);
}

function describe({ checks }: { checks: CheckResult[] }): string {
  return checks
    .flatMap(({ name, findings }) => [
      name,
      ...findings.map(({ status, text }) => `  ${status.padEnd(8)}${text}`),
    ])
    .join('\n');
}
